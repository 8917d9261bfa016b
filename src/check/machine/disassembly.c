/* Cuts llvm-objdump's output into instructions. A line of it reads
 *
 *     <tab>s_branch 58     // 000000000014: BF82003A <softmax+0x100> */
#include "check/machine/instruction.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Sections are listed in order, and several may have one name. Returns 0 if there is none. */
static size_t next_section(const Object *object, size_t last, const char *heading)
{
    for (size_t i = last + 1; i < object->section_count; i++) {
        const char *rest = heading;
        const Section *section = &object->sections[i];
        if (section->is_code && section->size && sim_skip(&rest, section->name) && *rest == ':')
            return i;
    }
    return 0;
}

/* The number of bytes in the groups of hexadecimal digits that start `text`. */
static unsigned encoded_size(const char *text)
{
    unsigned digits = 0;
    for (; *text == ' ' || isxdigit((unsigned char)*text); text++)
        digits += *text != ' ';
    return digits / 2;
}

static Instruction *read_instruction(Object *object, size_t section, char *line)
{
    char *comment = strstr(line, "// ");
    char *encoding = NULL;
    uint64_t offset = comment ? strtoull(comment + strlen("// "), &encoding, 16) : 0;
    if (*line != '\t' || !comment || *encoding != ':' || !encoded_size(encoding + 1))
        return NULL;
    Instruction *instruction = sim_pool_allocate(&object->pool, 1, sizeof *instruction);
    instruction->address = section_address(section) + offset;
    instruction->size = encoded_size(encoding + 1);
    instruction->immediate = (uint16_t)machine_read_object(object, instruction->address, 2);
    while (comment > line + 1 && comment[-1] == ' ')
        comment--;
    *comment = '\0';
    instruction->op.listing = line + 1;
    sim_table_at(&object->instructions, instruction->address)->pointer = instruction;
    return instruction;
}

const char *machine_read_listing(Object *object)
{
    size_t section = 0;
    Instruction *last = NULL;
    char *rest;
    for (char *line = strtok_r(object->compilation.listing, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        const char *heading = line;
        if (sim_skip(&heading, "Disassembly of section "))
            section = next_section(object, section, heading);
        Instruction *instruction = section ? read_instruction(object, section, line) : NULL;
        if (!instruction)
            continue;
        if (last && last->address + last->size == instruction->address)
            last->next = instruction;
        last = instruction;
    }
    return last ? NULL : "the disassembler printed no instructions";
}
