/* The modules named on a test's command line. */
#include "samples.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/IRReader.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NEWEST_LLVM = 22
};

Sample *samples;
size_t sample_count;

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "cannot load %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static char *read_text(const char *path)
{
    LLVMMemoryBufferRef buffer;
    char *message;
    require(!LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &message), path);
    char *text = strndup(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
    LLVMDisposeMemoryBuffer(buffer);
    require(text, path);
    return text;
}

static void read_remark(const wavefold_remark *remark, void *context)
{
    (void)context;
    require(strlen(remark->message) > 0, "the message of a remark");
}

static wavefold_options *options_of(const char *text)
{
    wavefold_options *options = wavefold_options_create();
    require(options, "options");
    wavefold_options_set_remark_handler(
        options, WAVEFOLD_REMARK_APPLIED | WAVEFOLD_REMARK_DECLINED | WAVEFOLD_REMARK_NOTE,
        read_remark, NULL);
    const char *found = strstr(text, "; flags: ");
    const char *start = found ? found + strlen("; flags: ") : "-mcpu=gfx1150";
    char *line = strndup(start, strcspn(start, "\n")), *rest;
    require(line, "flags");
    for (char *flag = strtok_r(line, " ", &rest); flag; flag = strtok_r(NULL, " ", &rest)) {
        char *value = strchr(flag, '=');
        if (value)
            *value++ = '\0';
        require(wavefold_options_set(options, flag + strspn(flag, "-"), value) == WAVEFOLD_OK,
                flag);
    }
    free(line);
    return options;
}

void load_samples(int argc, char **argv)
{
    samples = calloc((size_t)argc, sizeof *samples);
    require(samples, "samples");
    for (int i = 1; i < argc; i++) {
        Sample sample = {argv[i], read_text(argv[i]), NULL};
        LLVMModuleRef module = parse_sample(&sample);
        bool usable = module && module_verifies(module);
        require(usable || wavefold_llvm_major() < NEWEST_LLVM, sample.path);
        if (module)
            dispose_with_context(module);
        if (usable) {
            sample.options = options_of(sample.text);
            samples[sample_count++] = sample;
        } else {
            free(sample.text);
        }
    }
    require(sample_count > 0, "any sample");
}

LLVMModuleRef parse_sample(const Sample *sample)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(sample->text, strlen(sample->text), "sample", true);
    LLVMModuleRef module = NULL;
    char *message = NULL;
    if (LLVMParseIRInContext(context, buffer, &module, &message))
        LLVMContextDispose(context);
    LLVMDisposeMessage(message);
    return module;
}

void dispose_with_context(LLVMModuleRef module)
{
    LLVMContextDispose(LLVMGetModuleContext(module));
}

bool module_verifies(LLVMModuleRef module)
{
    return !LLVMVerifyModule(module, LLVMPrintMessageAction, NULL);
}

char *optimize_sample(const Sample *sample)
{
    LLVMModuleRef module = parse_sample(sample);
    bool succeeded = wavefold_optimize(module, sample->options, NULL) == WAVEFOLD_OK;
    char *text = succeeded ? LLVMPrintModuleToString(module) : NULL;
    dispose_with_context(module);
    return text;
}
