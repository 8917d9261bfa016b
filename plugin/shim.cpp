/* What LLVM offers only in C++: registering a pass and its flags, and emitting diagnostics. */
#include "plugin.h"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/Signals.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

using namespace llvm;

struct Wavefold : PassInfoMixin<Wavefold> {
    std::string text = PLUGIN_PASS;

    PreservedAnalyses run(Module &module, ModuleAnalysisManager &)
    {
        LLVMContext &context = module.getContext();
        bool listens = context.getLLVMRemarkStreamer() ||
                       context.getDiagHandlerPtr()->isAnyRemarkEnabled(PLUGIN_PASS);
        return plugin_run(wrap(&module), text.c_str(), listens) ? PreservedAnalyses::none()
                                                                : PreservedAnalyses::all();
    }
};

static void register_pass(PassBuilder &builder)
{
    if (auto *instruments = builder.getPassInstrumentationCallbacks())
        instruments->addClassToPassName(Wavefold::name(), PLUGIN_PASS);
    auto append = [](ModulePassManager &passes, auto...) { passes.addPass(Wavefold()); };
    builder.registerOptimizerLastEPCallback(append);
    builder.registerFullLinkTimeOptimizationLastEPCallback(append);
    builder.registerPipelineParsingCallback([](StringRef text, ModulePassManager &passes, auto) {
        bool is_ours = plugin_names_pass(text.str().c_str());
        if (is_ours)
            passes.addPass(Wavefold{{}, text.str()});
        return is_ours;
    });
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, PLUGIN_PASS, WAVEFOLD_VERSION, register_pass};
}

/* LLVM's headers point these at a symbol that only a build with the same setting has. */
bool shim_fits_host(void)
{
#if LLVM_ENABLE_ABI_BREAKING_CHECKS
    return VerifyEnableABIBreakingChecks;
#else
    return VerifyDisableABIBreakingChecks;
#endif
}

void shim_add_flag(char *flag, const wavefold_option_info *option)
{
    auto set = [option](const std::string &text) { plugin_set_option(option->name, text.c_str()); };
    new cl::opt<std::string>(StringRef(flag), cl::desc(option->summary), cl::callback(set),
                             option->value_name ? cl::ValueRequired : cl::ValueOptional);
}

void shim_emit_remark(const wavefold_remark *remark, LLVMMetadataRef location, const char *text)
{
    const Function &function = *unwrap<Function>(remark->function);
    LLVMContext &context = function.getContext();
    if (remark->kind == WAVEFOLD_REMARK_NOTE)
        return context.diagnose(
            DiagnosticInfoOptimizationFailure(function, function.getSubprogram(), text));
    DebugLoc place(cast_or_null<MDNode>(unwrap(location)));
    const BasicBlock *block = &function.getEntryBlock();
    if (remark->kind == WAVEFOLD_REMARK_APPLIED)
        context.diagnose(OptimizationRemark(PLUGIN_PASS, remark->rule, place, block) << text);
    else
        context.diagnose(OptimizationRemarkMissed(PLUGIN_PASS, remark->rule, place, block) << text);
}

void shim_remove_partial_output(void)
{
    /* Volatile, or the compiler would take the address of a function to be other than null. */
    void (*volatile remove)() = sys::RunInterruptHandlers;
    if (remove)
        remove();
}
