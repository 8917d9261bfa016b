target triple = "amdgcn-amd-amdhsa"

define i32 @example(i32 %x) "target-cpu"="gfx1100" {
  %p0 = and i32 %x, 1
  %s1 = shl i32 %x, 7
  %p1 = and i32 %s1, 256
  %s2 = shl i32 %x, 14
  %p2 = and i32 %s2, 65536
  %s3 = shl i32 %x, 21
  %p3 = and i32 %s3, 16777216
  %r.0 = or i32 %p0, %p1
  %r.1 = or i32 %r.0, %p2
  %r = or i32 %r.1, %p3
  ret i32 %r
}
