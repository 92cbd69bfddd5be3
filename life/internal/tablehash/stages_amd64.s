//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A stage makes four passes: it hashes its keys, picks a square for each by its tag, checks those, and searches for
// the rest in full. Only the last pass branches on what it reads.
// The third stage has few keys, and skips two passes.
//
//	R8   the finder                R9   the slots         R10  the chunks
//	R11  the parts                 R12  wanted's end      R13  eight times the number of a key
//	Y14  the bits of a tag         Y13  zeros             Y12  ones

// A search that finds no tag reads a slot here, at the index 32.
GLOBL noSlots<>(SB), RODATA|NOPTR, $132

// ADDRESS turns the number of a square into its address.
#define ADDRESS(number, address) \
	MOVL number, address; \
	SHRL $const_chunkBits, address; \
	ANDL $(const_chunkSize-1), number; \
	MOVQ (R10)(address*8), address; \
	LEAQ (number)(number*2), number; \
	LEAQ (address)(number*8), address

// HASH notes the bucket and the tag of a key, and asks for that bucket. R14 has the bits of a bucket, and R15 the kind.
#define HASH(north, south, key) \
	MOVQ       $const_mixNorth, AX; \
	MOVQ       $const_mixSouth, DX; \
	XORQ       north, AX; \
	XORQ       south, DX; \
	MULQ       DX; \
	XORL       DX, AX; \
	ANDNL      AX, R14, DX; \
	ANDL       R14, AX; \
	PREFETCHT0 (R9)(AX*4); \
	ANDL       $(const_stray-const_bucket), DX; \
	XORL       R15, DX; \
	MOVL       AX, (finder_hashes+8*key)(R8)(R13*1); \
	MOVL       DX, (finder_hashes+8*key+4)(R8)(R13*1)

#define NORTH(key) (finder_keys+16*key)(R8)(R13*2)
#define SOUTH(key) (finder_keys+16*key+8)(R8)(R13*2)

#define VECTOR_KEY(quad, key) \
	VMOVDQU quad, NORTH(key); \
	HASH(NORTH(key), SOUTH(key), key)

#define KEY(north, south, key) \
	MOVQ north, NORTH(key); \
	MOVQ south, SOUTH(key); \
	HASH(north, south, key)

// WANT adds a square to the wanted if its result is unknown, which is then 0.
#define WANT(part) \
	MOVQ part, (R12); \
	CMPL square_result(part), $-1; \
	SBBL AX, AX; \
	INCL AX; \
	ADDL AX, square_result(part); \
	LEAQ (R12)(AX*8), R12

// QUARTER lists a quarter of the node at BX, and loads what it is made of. It shifts a 1 into R12 if its result is known.
#define QUARTER(q, quad) \
	MOVL    (4*q)(BX), AX; \
	ADDRESS(AX, DX); \
	MOVQ    DX, (8*q)(DI); \
	VMOVDQU (DX), quad; \
	CMPL    square_result(DX), $-1; \
	ADCQ    R12, R12

#define RESULT(part, to) \
	MOVQ part, to; \
	MOVL square_result(to), to

// ROW makes the two pairs of the results of three parts.
#define ROW(first, second, third, west, east) \
	RESULT(first, west); \
	RESULT(second, AX); \
	RESULT(third, east); \
	SHLQ $32, east; \
	ORQ  AX, east; \
	SHLQ $32, AX; \
	ORQ  AX, west

// MATCHES sets a bit of BX for each slot of a bucket that has the tag in Y0.
#define MATCHES(bucket) \
	VPAND     bucket, Y14, Y1; \
	VPCMPEQD  Y0, Y1, Y1; \
	VMOVMSKPS Y1, BX

// SEARCH finds or adds the square of a key. It leaves its number in R15 and its address in DX. R14 is the mask.
#define SEARCH \
	MOVL         finder_hashes(R8)(R13*1), CX; \
	VPBROADCASTD (finder_hashes+4)(R8)(R13*1), Y0; \
	VMOVDQU      NORTH(0), X2; \
bucket: \
	MATCHES((R9)(CX*4)); \
candidate: \
	TZCNTL       BX, AX; \
	JCS          absent; \
	BLSRL        BX, BX; \
	ADDL         CX, AX; \
	MOVL         (R9)(AX*4), AX; \
	ANDL         R14, AX; \
	MOVL         AX, R15; \
	ADDRESS(AX, DX); \
	VPXOR        (DX), X2, X1; \
	VPTEST       X1, X1; \
	JNE          candidate; \
	JMP          found; \
full: \
	VPSLLD       $31, Y12, Y1; \
	VPOR         Y1, Y0, Y0; \
	ADDL         $const_bucket, CX; \
	ANDL         R14, CX; \
	JMP          bucket; \
absent: \
	XORL         R15, R15; \
	MOVQ         (R10), DX; \
	VPTEST       X2, X2; \
	JEQ          found; \
	VPCMPEQD     (R9)(CX*4), Y13, Y1; \
	VMOVMSKPS    Y1, BX; \
	TZCNTL       BX, BX; \
	JCS          full; \
	ADDL         CX, BX; \
	MOVL         (finder_store+store_count)(R8), R15; \
	INCL         (finder_store+store_count)(R8); \
	VMOVD        X0, AX; \
	ORL          R15, AX; \
	MOVL         AX, (R9)(BX*4); \
	MOVL         R15, AX; \
	ADDRESS(AX, DX); \
	VMOVDQU      X2, (DX); \
	VMOVQ        X12, square_result(DX); \
found:

// PICK lists the square that a key's tag points to, or else the empty one, and asks for it. R14 is the mask.
#define PICK(key) \
	MOVL         (finder_hashes+8*key)(R8)(R13*1), AX; \
	VPBROADCASTD (finder_hashes+8*key+4)(R8)(R13*1), Y0; \
	LEAQ         (R9)(AX*4), CX; \
	MATCHES((CX)); \
	TZCNTL       BX, BX; \
	CMOVQCS      SI, CX; \
	MOVL         (CX)(BX*4), AX; \
	ANDL         R14, AX; \
	ADDRESS(AX, DX); \
	PREFETCHT0   (DX); \
	PREFETCHT0   square_result(DX); \
	MOVQ         DX, (8*key)(R11)(R13*1)

// CHECK shifts a 1 into SI if that square is right and has a result. R15 is unknown.
#define CHECK(key) \
	MOVQ    (8*key)(R11)(R13*1), DX; \
	VMOVDQU NORTH(key), X1; \
	VPXOR   (DX), X1, X1; \
	MOVL    square_result(DX), CX; \
	VPTEST  X1, X1; \
	CMOVLNE R15, CX; \
	CMPL    CX, R15; \
	ADCQ    SI, SI

#define FOUR(DO) DO(0); DO(1); DO(2); DO(3)
#define FIVE(DO) FOUR(DO); DO(4)

// FIND_PARTS is the last three passes, with so many keys for each node. It leaves the number of the wanted in R12.
// Its loops take a node at a time, which lets the processor foresee their ends.
#define FIND_PARTS(EACH, keys, wanted) \
	MOVQ   R13, DI; \
	ORL    $(const_bucket-1), R14; \
	LEAQ   noSlots<>(SB), SI; \
	XORL   R13, R13; \
pick: \
	EACH(PICK); \
	ADDQ   $(8*keys), R13; \
	CMPQ   R13, DI; \
	JLT    pick; \
	XORL   R13, R13; \
	MOVQ   $-1, SI; \
	MOVL   $-1, R15; \
check: \
	EACH(CHECK); \
	ADDQ   $(8*keys), R13; \
	CMPQ   R13, DI; \
	JLT    check; \
	XORQ   $-1, SI; \
	JEQ    done; \
miss: \
	TZCNTQ SI, R13; \
	NOTQ   R13; \
	LEAQ   (DI)(R13*8), R13; \
	SEARCH; \
	MOVQ   DX, (R11)(R13*1); \
	WANT(DX); \
	BLSRQ  SI, SI; \
	JNE    miss; \
done: \
	SUBQ   wanted, R12; \
	SHRQ   $3, R12

// START sets the registers that the stages share, given R8.
#define START \
	MOVQ         (finder_store+store_slots)(R8), R9; \
	MOVQ         (finder_store+store_chunks)(R8), R10; \
	MOVL         (finder_store+store_slots+8)(R8), AX; \
	LEAL         -const_bucket(AX), R14; \
	NEGL         AX; \
	VMOVD        AX, X14; \
	VPBROADCASTD X14, Y14; \
	VPXOR        Y13, Y13, Y13; \
	VPCMPEQD     Y12, Y12, Y12; \
	XORL         R13, R13

// func findNines(f *finder, k kind, n int, nodes, parts, wanted **square) (count int)
TEXT ·findNines(SB), NOSPLIT, $0-56
	MOVQ f+0(FP), R8
	MOVL k+8(FP), R15
	MOVQ n+16(FP), CX
	MOVQ nodes+24(FP), SI
	MOVQ parts+32(FP), R11
	START
	LEAQ (CX)(CX*4), DI
	LEAQ (R11)(DI*8), DI   // the quarters
	MOVQ $-1, R12

nines:
	MOVQ     (SI), BX
	QUARTER(0, X0)
	QUARTER(1, X1)
	QUARTER(2, X2)
	QUARTER(3, X3)
	VPBLENDD $5, X1, X0, X4
	VPBLENDD $5, X3, X2, X5
	VPSHUFD  $0xb1, X4, X4
	VPSHUFD  $0xb1, X5, X5
	VPALIGNR $8, X0, X2, X0
	VPALIGNR $8, X4, X5, X2
	VPALIGNR $8, X1, X3, X1
	VECTOR_KEY(X4, 0)
	VECTOR_KEY(X0, 1)
	VECTOR_KEY(X2, 2)
	VECTOR_KEY(X1, 3)
	VECTOR_KEY(X5, 4)
	ADDQ     $8, SI
	ADDQ     $32, DI
	ADDQ     $40, R13
	DECQ     CX
	JGT      nines
	MOVQ     R12, BX
	MOVQ     wanted+40(FP), R12
	XORQ     $-1, BX
	JEQ      find

quarter:
	TZCNTQ BX, AX
	NOTQ   AX
	MOVQ   (DI)(AX*8), DX
	WANT(DX)
	BLSRQ  BX, BX
	JNE    quarter

find:
	FIND_PARTS(FIVE, 5, wanted+40(FP))
	MOVQ R12, count+48(FP)
	VZEROUPPER
	RET

// func findFours(f *finder, k kind, n int, parts, wanted **square) (count int)
TEXT ·findFours(SB), NOSPLIT, $0-48
	MOVQ f+0(FP), R8
	MOVL k+8(FP), R15
	MOVQ n+16(FP), CX
	MOVQ parts+24(FP), SI
	START
	LEAQ (CX)(CX*4), DI
	LEAQ (SI)(DI*8), DI   // the quarters

fours:
	ROW((DI), (SI), 8(DI), BX, R10)
	ROW(8(SI), 16(SI), 24(SI), R11, R12)
	KEY(BX, R11, 0)
	KEY(R10, R12, 1)
	ROW(16(DI), 32(SI), 24(DI), BX, R10)
	KEY(R11, BX, 2)
	KEY(R12, R10, 3)
	ADDQ $40, SI
	ADDQ $32, DI
	ADDQ $32, R13
	DECQ CX
	JGT  fours
	MOVQ (finder_store+store_chunks)(R8), R10
	MOVQ parts+24(FP), R11
	MOVQ wanted+32(FP), R12
	FIND_PARTS(FOUR, 4, wanted+32(FP))
	MOVQ R12, count+40(FP)
	VZEROUPPER
	RET

// func findWholes(f *finder, k kind, n int, nodes, parts **square)
TEXT ·findWholes(SB), NOSPLIT, $0-40
	MOVQ f+0(FP), R8
	MOVL k+8(FP), R15
	MOVQ n+16(FP), CX
	MOVQ parts+32(FP), R11
	START

wholes:
	RESULT((R11)(R13*4), BX)
	RESULT(8(R11)(R13*4), AX)
	RESULT(16(R11)(R13*4), SI)
	RESULT(24(R11)(R13*4), DX)
	SHLQ $32, AX
	SHLQ $32, DX
	ORQ  AX, BX
	ORQ  DX, SI
	KEY(BX, SI, 0)
	ADDQ $8, R13
	DECQ CX
	JGT  wholes
	MOVQ R13, DI
	MOVQ nodes+24(FP), SI
	ORL  $(const_bucket-1), R14
	XORL R13, R13

whole:
	SEARCH
	MOVQ (SI)(R13*1), AX
	MOVL R15, square_result(AX)
	ADDQ $8, R13
	CMPQ R13, DI
	JLT  whole
	VZEROUPPER
	RET
