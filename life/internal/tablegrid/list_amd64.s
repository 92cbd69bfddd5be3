//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Packing works within each half of a register. This order of its groups of four undoes that.
DATA unpack<>+0(SB)/8, $0x0703060205010400
GLOBL unpack<>(SB), RODATA|NOPTR, $8

// DIGIT adds a digit of weight Y8 to the numbers of eight cells.
#define DIGIT(offset, numbers) \
	VPMOVZXBD offset(SI)(AX*1), Y9; \
	VPMULLD   Y8, Y9, Y9; \
	VPADDD    Y9, numbers, numbers

#define ENTRIES(numbers, entries) \
	VPCMPEQD   Y8, Y8, Y8; \
	VPXOR      entries, entries, entries; \
	VPGATHERDD Y8, (R9)(numbers*1), entries; \
	VPAND      Y14, entries, entries

// HALF finishes 32 cells, given their numbers.
#define HALF(a, b, c, d, offset, changed, unknown) \
	ENTRIES(a, Y9); \
	ENTRIES(b, Y10); \
	ENTRIES(c, Y11); \
	ENTRIES(d, Y12); \
	VPACKUSDW Y10, Y9, Y9; \
	VPACKUSDW Y12, Y11, Y11; \
	VPACKUSWB Y11, Y9, Y9; \
	VPERMD    Y9, Y13, Y9; \
	VPADDB    Y15, Y9, Y9; \
	VMOVDQU   Y9, offset(DI); \
	VPCMPEQB  (const_middleCell+offset)(SI), Y9, Y10; \
	VPCMPEQB  Y15, Y9, Y9; \
	VPMOVMSKB Y10, AX; \
	VPMOVMSKB Y9, unknown; \
	NOTL      AX; \
	MOVL      AX, changed

// func lookUpRow(l *list, rows *memo.Rows, next *[side]uint8) (changed, unknown uint64)
TEXT ·lookUpRow(SB), NOSPLIT, $0-40
	MOVQ      l+0(FP), R8
	MOVQ      rows+8(FP), SI
	MOVQ      next+16(FP), DI
	MOVQ      list_entries(R8), R9
	MOVQ      list_digits(R8), BX
	MOVQ      (list_digits+8)(R8), CX
	VPCMPEQD  Y15, Y15, Y15
	VPSRLD    $24, Y15, Y14           // the first byte of four
	VPMOVZXBD unpack<>(SB), Y13
	VPXOR     Y0, Y0, Y0
	VPXOR     Y1, Y1, Y1
	VPXOR     Y2, Y2, Y2
	VPXOR     Y3, Y3, Y3
	VPXOR     Y4, Y4, Y4
	VPXOR     Y5, Y5, Y5
	VPXOR     Y6, Y6, Y6
	VPXOR     Y7, Y7, Y7

digit:
	MOVL         digit_offset(BX), AX
	VPBROADCASTD digit_weight(BX), Y8
	DIGIT(0, Y0)
	DIGIT(8, Y1)
	DIGIT(16, Y2)
	DIGIT(24, Y3)
	DIGIT(32, Y4)
	DIGIT(40, Y5)
	DIGIT(48, Y6)
	DIGIT(56, Y7)
	ADDQ         $digit__size, BX
	DECQ         CX
	JGT          digit

	HALF(Y0, Y1, Y2, Y3, 0, R10, R11)
	HALF(Y4, Y5, Y6, Y7, 32, R12, R13)
	SHLQ $32, R12
	SHLQ $32, R13
	ORQ  R12, R10
	ORQ  R13, R11
	MOVQ R10, changed+24(FP)
	MOVQ R11, unknown+32(FP)
	VZEROUPPER
	RET
