/* Reading, optimizing and writing modules, for every command. */
#include "module.h"

#include "bundle.h"
#include "crash_guard.h"
#include "identify.h"
#include "ir/version.h"
#include "messages.h"
#include "output.h"
#include "paths.h"
#include "retarget.h"

#include <iconv.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_QUOTED_LENGTH = 2000
};

/* Without a handler, LLVM exits with status 1 on an error. */
static void on_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *context)
{
    (void)context;
    char *message = LLVMGetDiagInfoDescription(diagnostic);
    if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError) {
        print_error("%s", message);
        _exit(STATUS_ERROR);
    }
    print_warning("%s", message);
    LLVMDisposeMessage(message);
}

/* Shortens a message that quotes the input, and keeps its control characters off the terminal. */
static const char *tidy_message(char *message)
{
    size_t length = strnlen(message, MAX_QUOTED_LENGTH);
    while (length > 0 && strchr("\n ", message[length - 1]))
        length--;
    message[length] = '\0';
    for (char *c = message; *c; c++)
        if ((unsigned char)*c < ' ' && *c != '\n' && *c != '\t')
            *c = '?';
    return message;
}

static void refuse_newer_ir(const char *name, unsigned producer)
{
    print_error("%s: this IR comes from a newer LLVM (%u or later), and wavefold is working "
                "on LLVM %u; name that compiler's libLLVM with --llvm=PATH",
                name, producer, wavefold_llvm_major());
}

/* LLVM says "NAME:LINE:COLUMN: error: CAUSE" of text and "NAME: error: CAUSE" of bitcode. */
static void explain_parse_error(Bytes bytes, const char *name, char *message)
{
    static const char label[] = ": error: ";
    const char *text = tidy_message(message);
    const char *found = strstr(text + strnlen(text, strlen(name)), label);
    const char *cause = found ? found + strlen(label) : text;
    if (is_bitcode(bytes)) {
        print_error("%s: damaged bitcode: %s", name, cause);
        return;
    }
    print_error("%.*s%s", found ? (int)(found - text + 2) : 0, text, cause);
    if (text_producer(bytes) > wavefold_llvm_major())
        refuse_newer_ir(name, text_producer(bytes));
}

static LLVMModuleRef parse(LLVMContextRef context, Bytes bytes, const char *name)
{
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(bytes.data, bytes.size, name, true);
    LLVMModuleRef module = NULL;
    char *message = NULL;
    LLVMContextSetDiagnosticHandler(context, on_diagnostic, NULL);
    if (LLVMParseIRInContext(context, buffer, &module, &message)) /* takes the buffer */
        explain_parse_error(bytes, name, message);
    LLVMDisposeMessage(message);
    return module;
}

static const char *first_invalid_function(LLVMModuleRef module)
{
    size_t length;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function) && LLVMVerifyFunction(function, LLVMReturnStatusAction))
            return LLVMGetValueName2(function, &length);
    return "";
}

static const char *find_definition(const char *text, const char *function)
{
    char *pattern = format_text("@%s(", function);
    const char *line = NULL;
    for (const char *found = text; !line && (found = strstr(found, pattern)); found++) {
        const char *start = found;
        while (start > text && start[-1] != '\n')
            start--;
        if (strncmp(start, "define", strlen("define")) == 0)
            line = start;
    }
    free(pattern);
    return line;
}

/* The verifier knows no lines, but it quotes instructions. This gives the line of the first
 * one, else of its function, else 0. */
static size_t line_of_complaint(const char *text, const char *function, const char *message)
{
    const char *place = function[0] ? find_definition(text, function) : NULL;
    const char *quote = strstr(message, "\n  ");
    if (!place)
        return 0;
    if (quote) {
        quote += strlen("\n  ");
        size_t length = strcspn(quote, "\n#!");
        while (length > 0 && strchr(", ", quote[length - 1]))
            length--;
        char *instruction = must_have(strndup(quote, length));
        const char *found = strstr(place, instruction), *end = strstr(place, "\n}");
        if (found && (!end || found < end))
            place = found;
        free(instruction);
    }
    size_t line = 1;
    for (const char *c = text; c < place; c++)
        line += *c == '\n';
    return line;
}

static bool verify(LLVMModuleRef module, Bytes bytes, const char *name)
{
    char *message = NULL;
    bool valid = !LLVMVerifyModule(module, LLVMReturnStatusAction, &message);
    if (!valid) {
        const char *function = first_invalid_function(module);
        size_t line = is_bitcode(bytes) ? 0 : line_of_complaint(bytes.data, function, message);
        char *place = line ? format_text("%s:%zu", name, line) : format_text("%s", name);
        char *complaint =
            format_text("invalid IR%s%s: %s", function[0] ? " in @" : "", function, message);
        print_error("%s: %s", place, tidy_message(complaint));
        free(complaint);
        free(place);
    }
    LLVMDisposeMessage(message);
    return valid;
}

static bool has_known_formats(LLVMModuleRef module, const char *name)
{
    char complaint[256];
    LLVMValueRef function = wavefold_find_bad_format(module, complaint, sizeof complaint);
    if (!function)
        return true;
    size_t length;
    char *message = format_text("in @%s: %s", LLVMGetValueName2(function, &length), complaint);
    print_error("%s: %s", name, tidy_message(message));
    free(message);
    return false;
}

static bool is_readable_format(Bytes bytes, const char *name)
{
    const ForeignFormat *format = foreign_format(bytes);
    if (format)
        return print_error("%s: this is %s, not LLVM IR%s%s", name, format->name,
                           format->advice ? "; " : "", format->advice ? format->advice : "");
    /* Newer bitcode may be misread without any error. */
    if (is_bitcode(bytes) && bitcode_producer(bytes) > wavefold_llvm_major()) {
        refuse_newer_ir(name, bitcode_producer(bytes));
        return false;
    }
    return true;
}

/* The checker would misread an unknown LLVM's IR as the rules would. */
static bool may_use_llvm(const Arguments *arguments)
{
    return wavefold_llvm_is_known() || flag_value(arguments, "try-unknown-llvm") ||
           print_error("this wavefold knows LLVM %d to %d, and may misread the IR of LLVM %u; "
                       "--try-unknown-llvm takes that risk",
                       OLDEST_LLVM, NEWEST_LLVM, wavefold_llvm_major());
}

/* LLVM names a module after its file, which would make each output differ from the last. */
static void name_after_source(LLVMModuleRef module)
{
    size_t length;
    const char *source = LLVMGetSourceFileName(module, &length);
    LLVMSetModuleIdentifier(module, source, strnlen(source, length));
}

/* LLVM 23 knows the older spelling of denormal modes only in bitcode. Text goes through that, so
 * that both mean the same. Takes the module. */
static LLVMModuleRef upgrade_denormal_modes(LLVMModuleRef module, const char *name)
{
    LLVMValueRef function = denormal_environment_kind() ? LLVMGetFirstFunction(module) : NULL;
    while (function && !has_outdated_denormal_mode(function))
        function = LLVMGetNextFunction(function);
    if (!function)
        return module;
    LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
    Bytes bytes = {.size = LLVMGetBufferSize(bitcode)};
    bytes.data =
        memcpy(must_have(calloc(bytes.size + 1, 1)), LLVMGetBufferStart(bitcode), bytes.size);
    LLVMModuleRef upgraded = parse(LLVMGetModuleContext(module), bytes, name);
    if (upgraded)
        LLVMSetDataLayout(upgraded, LLVMGetDataLayoutStr(module));
    free(bytes.data);
    LLVMDisposeMemoryBuffer(bitcode);
    LLVMDisposeModule(module);
    return upgraded;
}

LLVMModuleRef parse_module(LLVMContextRef context, Bytes bytes, const char *name,
                           const Arguments *arguments)
{
    if (!may_use_llvm(arguments) || !is_readable_format(bytes, name))
        return NULL;
    begin_reading(name, bytes.size, is_bitcode(bytes));
    LLVMModuleRef module = parse(context, bytes, name);
    /* What verifies depends on the target. */
    if (module)
        replace_triple(module, arguments);
    if (module && !(verify(module, bytes, name) && has_known_formats(module, name))) {
        LLVMDisposeModule(module);
        module = NULL;
    }
    if (module)
        module = upgrade_denormal_modes(module, name);
    end_reading();
    if (module) {
        name_after_source(module);
        retarget_module(module, arguments);
    }
    return module;
}

/* Windows PowerShell writes UTF-16 when it redirects a compiler's output. */
static bool convert_from_utf16(Bytes *bytes, const char *name)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return print_error("%s: this is UTF-16 text; save it as UTF-8", name);
    size_t unread = bytes->size, room = bytes->size * 2;
    char *converted = must_have(calloc(room + 1, 1));
    char *from = bytes->data, *to = converted;
    bool valid = iconv(converter, &from, &unread, &to, &room) != (size_t)-1;
    iconv_close(converter);
    free(bytes->data);
    *bytes = (Bytes){converted, (size_t)(to - converted)};
    return valid || print_error("%s: this is damaged UTF-16 text, not LLVM IR", name);
}

static void drop_byte_order_mark(Bytes *bytes)
{
    static const char mark[] = "\xEF\xBB\xBF";
    if (strncmp(bytes->data, mark, strlen(mark)) != 0)
        return;
    bytes->size -= strlen(mark);
    memmove(bytes->data, bytes->data + strlen(mark), bytes->size + 1);
}

bool read_ir(const char *path, Bytes *bytes)
{
    if (!read_input(path, bytes))
        return false;
    if (is_utf16(*bytes) && !convert_from_utf16(bytes, input_name(path))) {
        free(bytes->data);
        return false;
    }
    drop_byte_order_mark(bytes);
    return true;
}

static LLVMModuleRef parse_from_bundle(LLVMContextRef context, Bytes bytes, const char *name,
                                       const Arguments *arguments)
{
    Bundle bundle;
    const char *processor = wavefold_options_get(arguments->options, "mcpu");
    const DeviceModule *chosen =
        read_bundle(bytes, name, &bundle) ? choose_device_module(&bundle, name, processor) : NULL;
    LLVMModuleRef module = chosen ? parse_module(context, chosen->text, name, arguments) : NULL;
    free_bundle(&bundle);
    return module;
}

LLVMModuleRef load_module(LLVMContextRef context, const char *path, const Arguments *arguments)
{
    Bytes bytes;
    if (!read_ir(path, &bytes))
        return NULL;
    LLVMModuleRef module = is_text_bundle(bytes)
                               ? parse_from_bundle(context, bytes, input_name(path), arguments)
                               : parse_module(context, bytes, input_name(path), arguments);
    free(bytes.data);
    return module;
}

bool optimize_module(LLVMModuleRef module, const wavefold_options *options, size_t *rewrites)
{
    wavefold_status status = wavefold_optimize(module, options, rewrites);
    if (status != WAVEFOLD_OK)
        return print_error("%s", wavefold_status_text(status));
    /* Debian's LLVM has no assertions, and would make any code of invalid IR. */
    return !LLVMVerifyModule(module, LLVMReturnStatusAction, NULL) ||
           print_error("a rule made @%s invalid, which is a fault of wavefold's; "
                       "--disable=RULE turns a rule off",
                       first_invalid_function(module));
}

bool write_module(LLVMModuleRef module, const char *path, bool as_bitcode)
{
    bool written;
    if (as_bitcode) {
        if (is_standard_stream(path) && isatty(STDOUT_FILENO))
            return print_error("bitcode would garble the terminal; use -o or a pipe");
        LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
        written = write_file(path, LLVMGetBufferStart(bitcode), LLVMGetBufferSize(bitcode));
        LLVMDisposeMemoryBuffer(bitcode);
    } else {
        char *text = must_have(LLVMPrintModuleToString(module));
        written = write_file(path, text, strlen(text));
        LLVMDisposeMessage(text);
    }
    return written;
}
