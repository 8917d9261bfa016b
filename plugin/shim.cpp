/* What LLVM offers only in C++: registering a pass and its flags, and emitting diagnostics. */
#include "plugin.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Signals.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

using namespace llvm;

static constexpr char pass_name[] = "wavefold";

struct Wavefold : PassInfoMixin<Wavefold> {
    std::string parameters;

    PreservedAnalyses run(Module &module, ModuleAnalysisManager &)
    {
        const DiagnosticHandler *handler = module.getContext().getDiagHandlerPtr();
        bool all = module.getContext().getLLVMRemarkStreamer();
        unsigned kinds =
            (all || handler->isPassedOptRemarkEnabled(pass_name) ? WAVEFOLD_REMARK_APPLIED : 0) |
            (all || handler->isMissedOptRemarkEnabled(pass_name) ? WAVEFOLD_REMARK_DECLINED : 0);
        return plugin_run(wrap(&module), parameters.c_str(), kinds) ? PreservedAnalyses::none()
                                                                    : PreservedAnalyses::all();
    }
};

static void register_pass(PassBuilder &builder)
{
    auto append = [](ModulePassManager &passes, auto...) { passes.addPass(Wavefold()); };
    builder.registerOptimizerLastEPCallback(append);
    builder.registerFullLinkTimeOptimizationLastEPCallback(append);
    builder.registerPipelineParsingCallback([](StringRef text, ModulePassManager &passes, auto) {
        bool is_ours = text.consume_front(pass_name) &&
                       (text.empty() || (text.consume_front("<") && text.consume_back(">")));
        if (is_ours)
            passes.addPass(Wavefold{{}, text.str()});
        return is_ours;
    });
}

/* Runs when the plugin is loaded, and touches nothing of LLVM's before its version is checked. */
__attribute__((constructor)) static void register_flags()
{
    plugin_load();
    for (size_t i = 0; const wavefold_option_info *option = wavefold_option_at(i); i++) {
        auto set = [option](const std::string &value) {
            plugin_set_option(option->name, value.c_str());
        };
        /* LLVM refers to the flag and its name until the process ends. */
        auto *flag = new std::string(std::string("wavefold-") + option->name);
        new cl::opt<std::string>(StringRef(*flag), cl::desc(option->summary),
                                 cl::cb<void, const std::string &>(set),
                                 option->value_name ? cl::ValueRequired : cl::ValueOptional);
    }
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, pass_name, WAVEFOLD_VERSION, register_pass};
}

void shim_emit_remark(const wavefold_remark *remark, LLVMMetadataRef location)
{
    const Function *function = unwrap<Function>(remark->function);
    LLVMContext &context = function->getContext();
    if (remark->kind == WAVEFOLD_REMARK_NOTE)
        return context.diagnose(DiagnosticInfoOptimizationFailure(
            *function, function->getSubprogram(), Twine("wavefold: ") + remark->message));
    DebugLoc place(cast_or_null<DILocation>(unwrap(location)));
    const BasicBlock *block = unwrap<Instruction>(remark->call)->getParent();
    std::string text = std::string(remark->rule) + ": " + remark->message;
    if (remark->kind == WAVEFOLD_REMARK_APPLIED)
        context.diagnose(OptimizationRemark(pass_name, remark->rule, place, block) << text);
    else
        context.diagnose(OptimizationRemarkMissed(pass_name, remark->rule, place, block) << text);
}

void shim_emit_error(LLVMModuleRef module, const char *message)
{
    unwrap(module)->getContext().emitError(Twine("wavefold: ") + message);
}

void shim_remove_partial_output(void)
{
    sys::RunInterruptHandlers();
}
