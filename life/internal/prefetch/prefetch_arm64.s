//go:build !purego

#include "textflag.h"

#define LINE 64

// func lines(start unsafe.Pointer, bytes int)
TEXT ·lines(SB), NOSPLIT, $0-16
	MOVD start+0(FP), R0
	MOVD bytes+8(FP), R1

line:
	PRFM (R0), PLDL2KEEP
	ADD  $LINE, R0
	SUBS $LINE, R1
	BGT  line
	RET

// func own(word *uint32)
TEXT ·own(SB), NOSPLIT, $0-8
	MOVD word+0(FP), R0
	PRFM (R0), PSTL1KEEP
	RET
