/* Reads the machine IR that `llc -print-changed` prints. A function looks like this:
 *
 *     *** IR Dump After Machine code sinking (machine-sink) on f ***
 *     # Machine code for function f: IsSSA, TracksLiveness
 *     bb.1.store:
 *     ; predecessors: %bb.0
 *       %2:vgpr_32 = V_MOV_B32_dpp %0:vgpr_32(tied-def 0), killed %1:vgpr_32, 177, 15, 15, 1
 *     # End machine code for function f.
 */
#include "report/faults/mir.h"

#include "messages.h"

#include <ctype.h>

static Text between(const char *start, const char *end)
{
    return (Text){start, (size_t)(end - start)};
}

static Text after(Text text, const char *position)
{
    return between(position, text.start + text.length);
}

const char *find_in_text(Text text, const char *part)
{
    for (const char *at; (at = memchr(text.start, part[0], text.length));
         text = after(text, at + 1))
        if (text_starts_with(after(text, at), part))
            return at;
    return NULL;
}

bool are_equal_texts(Text a, Text b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.start, b.start, a.length) == 0);
}

/* Parsing */

/* Flags such as "nofpexcept" come before the opcode, which alone is in capitals. */
static MirInstruction split_instruction(Text text)
{
    while (text.length > 0 && !isupper((unsigned char)text.start[0]))
        text = after(text, text.start + 1);
    const char *space = find_in_text(text, " ");
    const char *end = space ? space : text.start + text.length;
    return (MirInstruction){.opcode = between(text.start, end), .operands = after(text, end)};
}

static void parse_instruction(Memory *memory, MirFunction *function, Text line)
{
    MirBlock *block = &function->blocks.items[function->blocks.count - 1];
    const char *equals = find_in_text(line, " = ");
    Text results = between(line.start, equals ? equals : line.start);
    if (find_in_text(line, "SI_END_CF"))
        block->widens_exec = true;
    else if (find_in_text(results, "$exec") || find_in_text(line, "-def $exec") ||
             find_in_text(line, "-def dead $exec"))
        block->changes_exec = true;

    MirInstruction instruction = split_instruction(equals ? after(line, equals) : line);
    instruction.block = block->number;
    const char *percent = find_in_text(results, "%");
    Text digits = after(results, percent ? percent + 1 : results.start + results.length);
    if (!text_take_number(&digits, &instruction.result))
        instruction.result = NO_RESULT;
    if (instruction.opcode.length > 0 && !text_starts_with(instruction.opcode, "DBG_"))
        VEC_PUSH(memory, &function->instructions, instruction);
}

static void parse_line(Memory *memory, MirFunction *function, Text line)
{
    uint64_t number;
    if (text_skip(&line, "bb.") && text_take_number(&line, &number))
        VEC_PUSH(memory, &function->blocks, (MirBlock){.number = number});
    else if (function->blocks.count > 0 && text_skip(&line, "; predecessors: "))
        function->blocks.items[function->blocks.count - 1].predecessors = line;
    else if (function->blocks.count > 0)
        parse_instruction(memory, function, line);
}

static int compare_results(const void *a, const void *b)
{
    uint64_t first = ((const MirInstruction *)a)->result;
    uint64_t second = ((const MirInstruction *)b)->result;
    return (first > second) - (first < second);
}

static void parse_body(MirFunction *function, Text body)
{
    Memory memory = {0};
    for (const char *end; (end = find_in_text(body, "\n")); body = after(body, end + 1))
        parse_line(&memory, function, between(body.start, end));
    must_have(memory.failed ? NULL : function);
    if (function->instructions.count > 0)
        qsort(function->instructions.items, function->instructions.count, sizeof(MirInstruction),
              compare_results);
}

/* Unlike strstr under a sanitizer, this does not measure the whole log for each search. */
static const char *find_from(const char *start, const char *part)
{
    while (start && (start = strchr(start, part[0])) && strncmp(start, part, strlen(part)) != 0)
        start++;
    return start;
}

bool read_mir_function(const char **log, MirFunction *function)
{
    const char *pass_end = find_from(find_from(*log, "*** IR Dump After "), ") on ");
    const char *name_end = find_from(pass_end, " ***\n# Machine code for function ");
    const char *end = find_from(name_end, "# End machine code for function ");
    if (!end)
        return false;
    const char *pass = pass_end;
    while (pass > *log && pass[-1] != '(')
        pass--;
    Text body = between(name_end, end);
    *function = (MirFunction){.name = between(pass_end + strlen(") on "), name_end),
                              .pass = between(pass, pass_end),
                              .is_ssa = find_in_text(body, ": IsSSA") != NULL};
    if (function->is_ssa)
        parse_body(function, body);
    *log = end;
    return true;
}

void free_mir_function(MirFunction *function)
{
    VEC_FREE(&function->blocks);
    VEC_FREE(&function->instructions);
}

/* Registers */

const MirInstruction *mir_definition(const MirFunction *function, uint64_t result)
{
    if (function->instructions.count == 0 || result == NO_RESULT)
        return NULL;
    return bsearch(&(MirInstruction){.result = result}, function->instructions.items,
                   function->instructions.count, sizeof(MirInstruction), compare_results);
}

bool take_mir_source(Text *operands, Text *source)
{
    for (Text operand; text_next_item(operands, &operand);) {
        const char *start = find_in_text(operand, "%"), *end = find_in_text(operand, ":");
        if (start && end > start && !find_in_text(operand, "tied-def")) {
            *source = between(start, end);
            return true;
        }
    }
    return false;
}

/* `parts` is a subregister's name after its dot, as in ".sub2_sub3". */
static bool has_part(Text parts, Text part)
{
    for (const char *at; (at = find_in_text(parts, "sub"));) {
        parts = after(parts, at + 1);
        const char *next = find_in_text(parts, "_");
        if (are_equal_texts(between(at, next ? next : parts.start + parts.length), part))
            return true;
    }
    return false;
}

static bool reads_part(const MirFunction *function, const MirInstruction *reader, uint64_t result,
                       Text subregister)
{
    Text operands = reader->operands;
    for (Text source; take_mir_source(&operands, &source);) {
        uint64_t number;
        if (!text_skip(&source, "%") || !text_take_number(&source, &number) || number != result)
            continue;
        bool is_whole = source.length == 0 || subregister.length == 0;
        if (!is_whole && !has_part(source, subregister))
            continue;
        if (!text_is(reader->opcode, "COPY") || reader->result == NO_RESULT)
            return true;
        return is_part_read(function, reader->result, source.length ? text_of("") : subregister);
    }
    return false;
}

bool is_part_read(const MirFunction *function, uint64_t result, Text subregister)
{
    for (size_t i = 0; i < function->instructions.count; i++)
        if (reads_part(function, &function->instructions.items[i], result, subregister))
            return true;
    return false;
}

/* Control flow */

static size_t block_index(const MirFunction *function, uint64_t number)
{
    size_t index = 0;
    while (index < function->blocks.count && function->blocks.items[index].number != number)
        index++;
    return index;
}

/* Whether every way to `lower` comes through `upper`, and leaves exec alone from there on. */
static bool keeps_exec(const MirFunction *function, size_t upper, size_t lower)
{
    size_t count = function->blocks.count, pending_count = 0;
    size_t *pending = must_have(calloc(count + 1, sizeof *pending));
    bool *seen = must_have(calloc(count, sizeof *seen));
    bool kept = true;
    pending[pending_count++] = lower;
    while (kept && pending_count > 0) {
        const MirBlock *block = &function->blocks.items[pending[--pending_count]];
        Text predecessors = block->predecessors, item;
        kept = !block->widens_exec && predecessors.length > 0;
        for (uint64_t number; kept && text_next_item(&predecessors, &item) &&
                              text_skip(&item, "%bb.") && text_take_number(&item, &number);) {
            size_t index = block_index(function, number);
            kept = index < count && !function->blocks.items[index].changes_exec;
            if (kept && index != upper && !seen[index]) {
                seen[index] = true;
                pending[pending_count++] = index;
            }
        }
    }
    free(pending);
    free(seen);
    return kept;
}

bool active_lanes_may_differ(const MirFunction *function, uint64_t block, uint64_t other)
{
    if (block == other)
        return false;
    size_t first = block_index(function, block), second = block_index(function, other);
    return first == function->blocks.count || second == function->blocks.count ||
           !(keeps_exec(function, first, second) || keeps_exec(function, second, first));
}
