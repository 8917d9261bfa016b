/* What the host code of a HIP program refers to, so that one can be linked without ROCm. */
#define STUB(name) __asm__(".text\n.globl " #name "\n" #name ": ret");

STUB(__hipRegisterFatBinary)
STUB(__hipUnregisterFatBinary)
STUB(__hipRegisterFunction)
STUB(__hipRegisterVar)
STUB(__hipPopCallConfiguration)
STUB(hipLaunchKernel)

int main(void)
{
    return 0;
}
