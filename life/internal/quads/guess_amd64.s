//go:build !purego && !race

#include "go_asm.h"
#include "textflag.h"

// This is guessPortably with prefetches, which unlike loads hold up nothing. It needs no more than SSE2.

// func guess(l *Lookups, t *Table, quads []Quad, guesses []Ref)
TEXT ·guess(SB), NOSPLIT, $0-64
	MOVQ l+0(FP), R8
	MOVQ t+8(FP), R13
	MOVQ quads_base+16(FP), SI
	MOVQ quads_len+24(FP), CX
	MOVQ guesses_base+40(FP), DI
	MOVQ Table_Slots(R13), R9
	MOVQ Table_Slots+8(R13), R10
	DECQ R10                    // the mask
	MOVQ Table_Chunks(R13), R11
	MOVQ $const_mixFirst, R14
	MOVQ $const_mixSecond, R15
	MOVQ SI, R12
	XORL BX, BX

hash:
	MOVQ       Quad_North(R12), AX
	MOVQ       Quad_South(R12), DX
	XORQ       R14, AX
	XORQ       R15, DX
	MULQ       DX
	XORQ       DX, AX
	MOVQ       AX, Lookups_hashes(R8)(BX*8)
	ANDL       R10, AX
	PREFETCHT0 (R9)(AX*4)
	ADDQ       $Quad__size, R12
	INCQ       BX
	CMPQ       BX, CX
	JLT        hash

	MOVL   R10, R14
	NOTL   R14          // the bits of a tag
	MOVQ   R14, X3
	PSHUFD $0, X3, X3
	ANDL   $-const_bucketSlots, R10
	MOVQ   CX, R15
	MOVQ   Table_ChunkBits(R13), CX
	MOVL   $-1, SI
	SHLL   CX, SI
	NOTL   SI           // the bits of a node's place in its chunk
	XORL   R13, R13
	XORL   BX, BX

pick:
	MOVL     Lookups_hashes(R8)(BX*8), AX
	MOVL     Lookups_hashes+4(R8)(BX*8), DX
	ANDL     R10, AX
	LEAQ     (R9)(AX*4), R12 // the bucket
	ANDL     R14, DX         // the tag
	MOVQ     DX, X0
	PSHUFD   $0, X0, X0
	MOVOU    (R12), X1
	MOVOU    16(R12), X2
	PAND     X3, X1
	PAND     X3, X2
	PCMPEQL  X0, X1
	PCMPEQL  X0, X2
	PACKSSLW X2, X1
	PMOVMSKB X1, AX          // two bits for each slot that has the tag
	ORL      $(1<<14), AX    // or else the last slot
	TZCNTL   AX, AX          // which an old processor takes for BSF, to the same effect
	XORL     (R12)(AX*2), DX
	TESTL    R14, DX
	CMOVLNE  R13, DX
	MOVL     DX, (DI)(BX*4)

	// With no guess a quad is new, or else empty. A new one's bucket will be written, and another processor may hold a copy.
	CMOVQEQ R8, R12
	MOVQ    Lookups_hashes(R8)(BX*8), AX
	CMPQ    AX, ·emptyHash(SB)
	CMOVQEQ R8, R12
	BYTE $0x41; BYTE $0x0f; BYTE $0x0d; BYTE $0x0c; BYTE $0x24 // PREFETCHW (R12)

	MOVL       DX, AX
	SHRL       CX, DX
	ANDL       SI, AX
	MOVQ       (R11)(DX*8), DX
	IMULQ      $Node__size, AX
	ADDQ       DX, AX
	PREFETCHT0 (AX)
	PREFETCHT0 Node_Futures(AX)
	MOVQ       AX, Lookups_places(R8)(BX*8)
	INCQ       BX
	CMPQ       BX, R15
	JLT        pick

	// From the last to the first, so that the bits can be shifted in.
	MOVQ  R15, CX
	MOVQ  R15, SI
	IMULQ $Quad__size, SI
	ADDQ  quads_base+16(FP), SI

compare:
	DECQ  CX
	SUBQ  $Quad__size, SI
	MOVQ  Lookups_places(R8)(CX*8), DX
	MOVQ  Quad_North(SI), AX
	MOVQ  Quad_South(SI), R12
	XORQ  Quad_North(DX), AX
	XORQ  Quad_South(DX), R12
	ORQ   R12, AX
	NEGQ  AX                           // sets the carry unless they are equal
	ADCQ  R13, R13

	MOVQ  CX, BX
	SHRQ  $6, BX
	MOVQ  R13, Lookups_wrong(R8)(BX*8)
	TESTQ CX, CX
	JNE   compare
	RET
