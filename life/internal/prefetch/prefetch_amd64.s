//go:build !purego

#include "textflag.h"

#define LINE 64

// func lines(start unsafe.Pointer, bytes int)
TEXT ·lines(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), AX
	MOVQ bytes+8(FP), CX

line:
	PREFETCHT1 (AX)
	ADDQ       $LINE, AX
	SUBQ       $LINE, CX
	JG         line
	RET

// func own(word *uint32)
TEXT ·own(SB), NOSPLIT, $0-8
	MOVQ word+0(FP), AX
	BYTE $0x0f; BYTE $0x0d; BYTE $0x08 // PREFETCHW (AX)
	RET
