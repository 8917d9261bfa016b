/* A function parsed from text, with the Facts to ask about it. Include cmocka first. */
#ifndef WAVEFOLD_TESTS_SUBJECT_H
#define WAVEFOLD_TESTS_SUBJECT_H

#include "analysis/facts.h"

#include <llvm-c/IRReader.h>

typedef struct Subject {
    Memory memory;
    Facts facts;
} Subject;

/* The text defines @f. */
static inline void parse_subject(Subject *subject, const char *text)
{
    *subject = (Subject){.facts = {.memory = &subject->memory, .context = LLVMContextCreate()}};
    Facts *facts = &subject->facts;
    char *message = NULL;
    if (LLVMParseIRInContext(facts->context,
                             LLVMCreateMemoryBufferWithMemoryRangeCopy(text, strlen(text), ""),
                             &facts->module, &message))
        fail_msg("%s", message);
    facts->function = LLVMGetNamedFunction(facts->module, "f");
}

static inline bool is_named(LLVMValueRef value, const char *name)
{
    size_t length;
    return strcmp(LLVMGetValueName2(value, &length), name) == 0;
}

/* An argument or an instruction. */
static inline LLVMValueRef value_named(const Subject *subject, const char *name)
{
    LLVMValueRef function = subject->facts.function;
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        if (is_named(LLVMGetParam(function, i), name))
            return LLVMGetParam(function, i);
    FOR_EACH_BLOCK(block, function)
        FOR_EACH_INSTRUCTION(instruction, block)
            if (is_named(instruction, name))
                return instruction;
    fail_msg("no value is named %s", name);
    return NULL;
}

static inline void close_subject(Subject *subject)
{
    facts_end_function(&subject->facts);
    facts_end_module(&subject->facts);
    LLVMDisposeModule(subject->facts.module);
    LLVMContextDispose(subject->facts.context);
}

#endif
