//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// 64 bytes of ones, then 32 of zeros: a window on them keeps the first cells of a vector.
DATA first<>+0(SB)/8, $-1
DATA first<>+8(SB)/8, $-1
DATA first<>+16(SB)/8, $-1
DATA first<>+24(SB)/8, $-1
DATA first<>+32(SB)/8, $-1
DATA first<>+40(SB)/8, $-1
DATA first<>+48(SB)/8, $-1
DATA first<>+56(SB)/8, $-1
GLOBL first<>(SB), RODATA|NOPTR, $96

// Packing works within each half of a register. This order of its groups of four undoes that.
DATA unpack<>+0(SB)/8, $0x0703060205010400
GLOBL unpack<>(SB), RODATA|NOPTR, $8

// Where the last byte of each pair, four and eight lies for the next two, four and eight cells.
DATA carries<>+0(SB)/8, $0x0505808001018080
DATA carries<>+8(SB)/8, $0x0d0d808009098080
DATA carries<>+16(SB)/8, $0x0303030380808080
DATA carries<>+24(SB)/8, $0x0b0b0b0b80808080
DATA carries<>+32(SB)/8, $0x8080808080808080
DATA carries<>+40(SB)/8, $0x0707070707070707
GLOBL carries<>(SB), RODATA|NOPTR, $48

#define LOAD_CARRIES \
	VPCMPEQB       Y13, Y13, Y13; \
	VPABSB         Y13, Y15; \
	VPSLLW         $4, Y15, Y14; \
	VPSUBB         Y15, Y14, Y14; \
	VBROADCASTI128 carries<>+0(SB), Y8; \
	VBROADCASTI128 carries<>+16(SB), Y9; \
	VBROADCASTI128 carries<>+32(SB), Y10

// RUNNING turns each half of Y0 into its running sum, and fills that half of Y1 with the total.
// It needs LOAD_CARRIES, which also leaves 1 in each byte of Y15.
#define RUNNING \
	VPMULLW Y15, Y0, Y0; \
	VPSHUFB Y8, Y0, Y1; \
	VPADDB  Y1, Y0, Y0; \
	VPSHUFB Y9, Y0, Y1; \
	VPADDB  Y1, Y0, Y0; \
	VPSHUFB Y10, Y0, Y1; \
	VPADDB  Y1, Y0, Y0; \
	VPSHUFB Y14, Y0, Y1

// NEXT_ROW turns the offset of a row into the address of its cells, or else into that of zeros. It then moves the
// offset down, round the torus.
#define NEXT_ROW(offset, row) \
	MOVQ    squareJob_cells(R8), row; \
	ADDQ    offset, row; \
	CMPQ    offset, R14; \
	CMOVQCC squareJob_zeros(R8), row; \
	ADDQ    squareJob_stride(R8), offset; \
	CMPQ    offset, squareJob_period(R8); \
	CMOVQEQ R15, offset

// HALVES counts the live cells that enter less those that leave, by RUNNING.
#define HALVES \
	VPCMPEQB (SI)(AX*1), Y15, Y1; \
	VPCMPEQB (DX)(AX*1), Y15, Y0; \
	VPSUBB   Y1, Y0, Y0; \
	RUNNING

// CHANGES makes that one running count over 32 columns. Each byte of Y1 is the last of them.
#define CHANGES \
	HALVES; \
	VPERM2I128 $0x01, Y1, Y1, Y2; \
	VPADDB     Y2, Y1, Y1; \
	VPAND      Y13, Y2, Y2; \
	VPADDB     Y2, Y0, Y0

// SUM finishes a vector of sums: it adds the changes further left (Y12) and the row above.
#define SUM(ADD, changes, offset, size) \
	ADD     Y12, changes, changes; \
	ADD     offset(BX)(AX*size), changes, changes; \
	VMOVDQU changes, offset(DI)(AX*size)

// func sumRows(j *squareJob)
TEXT ·sumRows(SB), NOSPLIT, $0-8
	MOVQ       j+0(FP), R8
	MOVQ       squareJob_above(R8), BX
	MOVQ       squareJob_sums(R8), DI
	MOVQ       squareJob_columns(R8), CX
	MOVQ       squareJob_entering(R8), R9
	MOVQ       squareJob_rows(R8), R10
	MOVQ       squareJob_size(R8), R11
	MOVQ       CX, R12
	IMULQ      R11, R12                   // where the sums of those columns end
	MOVQ       squareJob_leaving(R8), R13
	MOVQ       squareJob_height(R8), R14
	IMULQ      squareJob_stride(R8), R14
	XORL       R15, R15
	LOAD_CARRIES
	VPERM2I128 $0x08, Y13, Y13, Y13       // the second half
	VPXOR      Y11, Y11, Y11

row:
	NEXT_ROW(R9, SI)
	NEXT_ROW(R13, DX)
	VPXOR Y12, Y12, Y12
	XORL  AX, AX
	CMPQ  R11, $2
	JEQ   words
	JGT   longs
	VPXOR Y3, Y3, Y3

bytes:
	// Here each half of Y12 has the changes left of that half, and Y3 the last vector's totals.
	HALVES
	VPERM2I128 $0x21, Y1, Y3, Y2
	VPADDB     Y3, Y12, Y12
	VPADDB     Y2, Y12, Y12
	VMOVDQA    Y1, Y3
	SUM(VPADDB, Y0, 0, 1)
	ADDQ       $32, AX
	CMPQ       AX, CX
	JLT        bytes
	VPADDB     Y3, Y12, Y12
	VPERMQ     $0xff, Y12, Y12
	VPADDB     (BX)(R12*1), Y12, Y12
	JMP        pad

words:
	CHANGES
	VPMOVSXBW    X0, Y2
	VEXTRACTI128 $1, Y0, X0
	VPMOVSXBW    X0, Y0
	VPSRAW       $8, Y1, Y1
	SUM(VPADDW, Y2, 0, 2)
	SUM(VPADDW, Y0, 32, 2)
	VPADDW       Y1, Y12, Y12
	ADDQ         $32, AX
	CMPQ         AX, CX
	JLT          words
	VPADDW       (BX)(R12*1), Y12, Y12
	JMP          pad

longs:
	CHANGES
	VPSRLDQ      $8, Y0, Y3
	VPMOVSXBD    X0, Y2
	VPMOVSXBD    X3, Y4
	VEXTRACTI128 $1, Y0, X0
	VEXTRACTI128 $1, Y3, X3
	VPMOVSXBD    X0, Y0
	VPMOVSXBD    X3, Y3
	VPSRAD       $24, Y1, Y1
	SUM(VPADDD, Y2, 0, 4)
	SUM(VPADDD, Y4, 32, 4)
	SUM(VPADDD, Y0, 64, 4)
	SUM(VPADDD, Y3, 96, 4)
	VPADDD       Y1, Y12, Y12
	ADDQ         $32, AX
	CMPQ         AX, CX
	JLT          longs
	VPADDD       (BX)(R12*1), Y12, Y12

pad:
	// The sums are 0 to the left of the cells, and their total to the right.
	CMPB squareJob_wraps(R8), $0
	JNE  next
	MOVQ squareJob_before(R8), AX
	NEGQ AX

before:
	VMOVDQU Y11, (DI)(AX*1)
	ADDQ    $32, AX
	JLT     before
	LEAQ    (DI)(R12*1), SI

after:
	VMOVDQU Y12, (SI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, squareJob_after(R8)
	JLT     after

next:
	MOVQ DI, BX
	ADDQ squareJob_sumStride(R8), DI
	DECQ R10
	JGT  row
	VZEROUPPER
	RET

// WRAP continues one row's sums past both ends: a whole turn of the torus adds their total.
#define WRAP(BROADCAST, ADD, SUB, size, left, right) \
	BROADCAST -size(SI), Y1; \
left: \
	VMOVDQU   (SI)(AX*1), Y0; \
	SUB       Y1, Y0, Y0; \
	VMOVDQU   Y0, (DI)(AX*1); \
	ADDQ      $32, AX; \
	JLT       left; \
right: \
	ADD       (DI)(AX*1), Y1, Y0; \
	VMOVDQU   Y0, (SI)(AX*1); \
	ADDQ      $32, AX; \
	CMPQ      AX, CX; \
	JLT       right

// func wrapRows(j *squareJob)
TEXT ·wrapRows(SB), NOSPLIT, $0-8
	MOVQ  j+0(FP), R8
	MOVQ  squareJob_sums(R8), DI
	MOVQ  squareJob_before(R8), CX
	MOVQ  squareJob_rows(R8), R10
	MOVQ  squareJob_size(R8), R11
	MOVQ  squareJob_width(R8), R12
	IMULQ R11, R12

row:
	LEAQ (DI)(R12*1), SI
	MOVQ CX, AX
	NEGQ AX
	CMPQ R11, $2
	JEQ  words
	JGT  longs
	WRAP(VPBROADCASTB, VPADDB, VPSUBB, 1, leftBytes, rightBytes)
	JMP  next

words:
	WRAP(VPBROADCASTW, VPADDW, VPSUBW, 2, leftWords, rightWords)
	JMP next

longs:
	WRAP(VPBROADCASTD, VPADDD, VPSUBD, 4, leftLongs, rightLongs)

next:
	ADDQ squareJob_sumStride(R8), DI
	DECQ R10
	JGT  row
	VZEROUPPER
	RET

// FIRST_CELLS sets a mask to the cells of this vector that lie before a column.
#define FIRST_CELLS(column, mask) \
	MOVQ    R9, AX; \
	SUBQ    column(R8), AX; \
	ADDQ    $32, AX; \
	MOVL    $0, BX; \
	CMOVQLT BX, AX; \
	MOVL    $32, BX; \
	CMPQ    AX, BX; \
	CMOVQGT BX, AX; \
	LEAQ    first<>(SB), BX; \
	VMOVDQU 32(BX)(AX*1), mask

// OUTSIDE takes a vector of counts, and sets two results to ones where no cell is born and where none survives.
#define OUTSIDE(ADD, SUB, GREATER, offset, barren, deadly) \
	VMOVDQU offset(SI)(R12*1), barren; \
	SUB     offset(SI), barren, barren; \
	ADD     Y10, barren, deadly; \
	ADD     Y12, barren, barren; \
	GREATER Y9, deadly, deadly; \
	GREATER Y11, barren, barren

// PRESENT loads 32 cells into Y2, and sets Y3 to ones where they are in state 0.
#define PRESENT \
	MOVQ     DX, AX; \
	CMPQ     R11, BX; \
	CMOVQCC  squareJob_zeros(R8), AX; \
	VPAND    (AX), Y8, Y2; \
	VPCMPEQB Y2, Y13, Y3

// TWO_STATES and MANY_STATES replace them by their next states, given Y0 and Y1 from OUTSIDE as bytes.
#define TWO_STATES \
	PRESENT; \
	VPBLENDVB Y3, Y0, Y1, Y0; \
	VPANDN    Y7, Y0, Y2

#define MANY_STATES \
	PRESENT; \
	VPCMPEQB  Y2, Y15, Y4; \
	VPANDN    Y3, Y0, Y0; \
	VPANDN    Y4, Y1, Y1; \
	VPOR      Y1, Y0, Y0; \
	VPADDB    Y15, Y2, Y2; \
	VPCMPEQB  Y2, Y14, Y4; \
	VPOR      Y3, Y4, Y4; \
	VPANDN    Y2, Y4, Y2; \
	VPBLENDVB Y0, Y15, Y2, Y2; \
	VPAND     Y7, Y2, Y2

// DOWN writes those, and goes on with the next row unless that is R10. It shifts a 1 into R13 if they are all empty.
#define DOWN(again) \
	VMOVDQU Y2, (DI); \
	VPOR    Y2, Y6, Y6; \
	VPTEST  Y2, Y13; \
	ADCQ    R13, R13; \
	ADDQ    R14, SI; \
	ADDQ    R15, DX; \
	ADDQ    CX, DI; \
	INCQ    R11; \
	CMPQ    R11, R10; \
	JNE     again

// COLUMN writes a column of vectors, given how to do OUTSIDE for sums of some size.
#define COLUMN(COUNT, many, two) \
	CMPB    (squareJob_spans+spans_states)(R8), $2; \
	JNE     many; \
	VPAND   Y15, Y7, Y7; \
two: \
	COUNT; \
	TWO_STATES; \
	DOWN(two); \
	JMP     done; \
many: \
	COUNT; \
	MANY_STATES; \
	DOWN(many); \
	JMP     done

#define BYTES OUTSIDE(VPADDB, VPSUBB, VPCMPGTB, 0, Y0, Y1)

#define WORDS \
	OUTSIDE(VPADDW, VPSUBW, VPCMPGTW, 0, Y0, Y1); \
	OUTSIDE(VPADDW, VPSUBW, VPCMPGTW, 32, Y2, Y3); \
	VPACKSSWB Y2, Y0, Y0; \
	VPACKSSWB Y3, Y1, Y1; \
	VPERMQ    $0xd8, Y0, Y0; \
	VPERMQ    $0xd8, Y1, Y1

#define LONGS \
	OUTSIDE(VPADDD, VPSUBD, VPCMPGTD, 0, Y0, Y1); \
	OUTSIDE(VPADDD, VPSUBD, VPCMPGTD, 32, Y2, Y3); \
	VPACKSSDW Y2, Y0, Y0; \
	VPACKSSDW Y3, Y1, Y1; \
	OUTSIDE(VPADDD, VPSUBD, VPCMPGTD, 64, Y2, Y3); \
	OUTSIDE(VPADDD, VPSUBD, VPCMPGTD, 96, Y4, Y5); \
	VPACKSSDW Y4, Y2, Y2; \
	VPACKSSDW Y5, Y3, Y3; \
	VPACKSSWB Y2, Y0, Y0; \
	VPACKSSWB Y3, Y1, Y1; \
	VPMOVZXBD unpack<>(SB), Y2; \
	VPERMD    Y0, Y2, Y0; \
	VPERMD    Y1, Y2, Y1

#define LOAD_SPANS \
	VPBROADCASTD (squareJob_spans+spans_birthBias)(R8), Y12; \
	VPBROADCASTD (squareJob_spans+spans_birthMost)(R8), Y11; \
	VPBROADCASTD (squareJob_spans+spans_survivalBias)(R8), Y10; \
	VPBROADCASTD (squareJob_spans+spans_survivalMost)(R8), Y9; \
	VPBROADCASTB (squareJob_spans+spans_states)(R8), Y14; \
	VPXOR        Y13, Y13, Y13

// func decideRows(j *squareJob) (empty uint64)
TEXT ·decideRows(SB), NOSPLIT, $0-16
	MOVQ         j+0(FP), R8
	LOAD_SPANS
	VPCMPEQB     Y15, Y15, Y15
	VPABSB       Y15, Y15                    // 1 in each byte
	MOVQ         squareJob_side(R8), R12
	IMULQ        squareJob_size(R8), R12
	MOVQ         squareJob_sumStride(R8), R14
	MOVQ         squareJob_stride(R8), R15
	MOVQ         squareJob_nextStride(R8), CX
	MOVQ         $-1, empty+8(FP)
	XORL         R9, R9                      // the column

column:
	FIRST_CELLS(squareJob_liveFrom, Y7)
	FIRST_CELLS(squareJob_liveTo, Y8)
	VPANDN Y8, Y7, Y8
	FIRST_CELLS(squareJob_width, Y7)
	VPXOR  Y6, Y6, Y6
	MOVQ   R9, SI
	IMULQ  squareJob_size(R8), SI
	ADDQ   squareJob_leftSums(R8), SI
	MOVQ   squareJob_row(R8), R11
	MOVQ   R11, DX
	IMULQ  R15, DX
	ADDQ   squareJob_present(R8), DX
	ADDQ   R9, DX
	MOVQ   squareJob_next(R8), DI
	ADDQ   R9, DI
	MOVQ   squareJob_rows(R8), R10
	ADDQ   R11, R10
	MOVQ   squareJob_height(R8), BX
	MOVQ   $-1, R13
	CMPQ   squareJob_size(R8), $2
	JEQ    words
	JGT    longs
	COLUMN(BYTES, manyBytes, twoBytes)

words:
	COLUMN(WORDS, manyWords, twoWords)

longs:
	COLUMN(LONGS, manyLongs, twoLongs)

done:
	ANDQ      R13, empty+8(FP)
	VPCMPEQB  Y6, Y13, Y6
	VPMOVMSKB Y6, AX
	NOTL      AX
	MOVQ      R9, BX
	SHRQ      $3, BX
	ADDQ      squareJob_used(R8), BX
	ORL       AX, (BX)
	ADDQ      $32, R9
	CMPQ      R9, squareJob_width(R8)
	JLT       column
	VZEROUPPER
	RET

// func stepNarrow(j *squareJob, cells, next *uint8, stride, width, height int64) (empty uint64, used uint32)
TEXT ·stepNarrow(SB), NOSPLIT, $0-60
	MOVQ j+0(FP), R8
	MOVQ cells+8(FP), DX
	MOVQ stride+24(FP), R15
	MOVQ height+40(FP), BX
	MOVQ squareJob_side(R8), R12
	NEGQ R12
	LOAD_CARRIES

	// Y6 and Y7 keep the live columns among those that enter and leave a cell's range.
	LEAQ    first<>+64(SB), R9
	MOVQ    R9, R10
	SUBQ    width+32(FP), R10
	VMOVDQU (R10), Y6
	VMOVDQU (R9)(R12*1), Y7
	VPANDN  (R10)(R12*1), Y7, Y7
	VPXOR   Y12, Y12, Y12
	LEAQ    (squareJob_narrowSums+32*const_narrowMargin)(R8), DI
	MOVQ    DX, SI
	MOVQ    BX, CX

sum:
	VPCMPEQB   (SI), Y15, Y1
	VPCMPEQB   (SI)(R12*1), Y15, Y0
	VPAND      Y6, Y1, Y1
	VPAND      Y7, Y0, Y0
	VPSUBB     Y1, Y0, Y0
	RUNNING
	VPERM2I128 $0x08, Y1, Y1, Y1
	VPADDB     Y1, Y0, Y0
	VPADDB     Y0, Y12, Y12
	VMOVDQU    Y12, (DI)
	ADDQ       R15, SI
	ADDQ       $32, DI
	DECQ       CX
	JGT        sum

	MOVQ squareJob_reach(R8), SI
	MOVQ squareJob_growth(R8), R11
	LEAQ (SI)(R11*1), CX

below:
	VMOVDQU Y12, (DI)
	ADDQ    $32, DI
	DECQ    CX
	JGT     below

	LOAD_SPANS
	SUBQ     SI, R9
	SUBQ     SI, R10
	SUBQ     SI, DX
	VMOVDQU  (R9), Y8
	VPANDN   (R10), Y8, Y8
	VPCMPEQB Y7, Y7, Y7
	VPXOR    Y6, Y6, Y6
	LEAQ     (BX)(R11*1), R10
	NEGQ     R11
	MOVQ     R11, AX
	IMULQ    R15, AX
	ADDQ     AX, DX
	NOTQ     SI
	ADDQ     R11, SI
	SHLQ     $5, SI
	LEAQ     (squareJob_narrowSums+32*const_narrowMargin)(R8)(SI*1), SI
	IMULQ    $-32, R12
	MOVQ     next+16(FP), DI
	MOVL     $32, R14
	MOVL     $32, CX
	MOVQ     $-1, R13
	COLUMN(BYTES, many, two)

done:
	MOVQ      R13, empty+48(FP)
	VPCMPEQB  Y6, Y13, Y6
	VPMOVMSKB Y6, AX
	NOTL      AX
	MOVL      AX, used+56(FP)
	VZEROUPPER
	RET
