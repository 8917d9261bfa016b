/* Makes the libLLVM that it is linked in front of pass for version 99. */
void LLVMGetVersion(unsigned *major, unsigned *minor, unsigned *patch);

void LLVMGetVersion(unsigned *major, unsigned *minor, unsigned *patch)
{
    if (major)
        *major = 99;
    if (minor)
        *minor = 1;
    if (patch)
        *patch = 0;
}
