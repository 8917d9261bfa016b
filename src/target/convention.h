/* AMDGPU's calling conventions. */
#ifndef WAVEFOLD_TARGET_CONVENTION_H
#define WAVEFOLD_TARGET_CONVENTION_H

#include <llvm-c/Core.h>
#include <stdbool.h>

/* Calling conventions that the C API does not name. */
enum {
    CONVENTION_AMDGPU_GFX = 100,
    CONVENTION_AMDGPU_CS_CHAIN = 104,
    CONVENTION_AMDGPU_CS_CHAIN_PRESERVE = 105
};

static inline bool is_kernel_convention(unsigned convention)
{
    return convention == LLVMAMDGPUKERNELCallConv || convention == LLVMSPIRKERNELCallConv;
}

static inline bool is_shader_convention(unsigned convention)
{
    switch (convention) {
    case LLVMAMDGPUVSCallConv:
    case LLVMAMDGPUGSCallConv:
    case LLVMAMDGPUPSCallConv:
    case LLVMAMDGPUCSCallConv:
    case LLVMAMDGPUHSCallConv:
    case LLVMAMDGPULSCallConv:
    case LLVMAMDGPUESCallConv:
    case CONVENTION_AMDGPU_CS_CHAIN:
    case CONVENTION_AMDGPU_CS_CHAIN_PRESERVE:
        return true;
    default:
        return false;
    }
}

#endif
