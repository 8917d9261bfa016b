; RUN: %differs -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s
; DIFFERS @divergent: a wrong value in the result
; DIFFERS @inactive: a wrong value in the result
; DIFFERS @left_the_loop: a wrong value in the result

;--- before.ll
; The argument is not inreg.
define i32 @divergent(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
  ret i32 %r
}

; An inactive lane gives zero.
define i32 @inactive(i32 %x, i32 inreg %u) "wavefold-assume"="no-active-sources" {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 %u)
  ret i32 %r
}

; Lanes leave in different iterations.
define i32 @left_the_loop(i32 %x, i32 inreg %u) {
entry:
  %n = and i32 %x, 7
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %i)
  ret i32 %r
}

;--- after.ll
define i32 @divergent(i32 %x, i32 inreg %u) {
  ret i32 %x
}

define i32 @inactive(i32 %x, i32 inreg %u) "wavefold-assume"="no-active-sources" {
  ret i32 %u
}

define i32 @left_the_loop(i32 %x, i32 inreg %u) {
entry:
  %n = and i32 %x, 7
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %i
}
