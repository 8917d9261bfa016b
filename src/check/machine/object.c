/* Reads the sections and symbols of a relocatable ELF file, and applies its relocations. */
#include "check/machine/object.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

enum {
    AMDGPU_MACHINE = 224,
    MAX_SECTIONS = 4095 /* their addresses must stay below bit 47, which s_getpc extends */
};

typedef struct RelocationKind {
    uint8_t type;
    uint8_t size;
    uint8_t shift;
    bool is_relative;
    bool uses_table; /* it refers to the symbol's entry in the global offset table */
} RelocationKind;

/* From "Relocation Records" in LLVM's AMDGPUUsage. */
static const RelocationKind relocation_kinds[] = {
    {1, 4, 0, false, false}, {2, 4, 32, false, false}, {3, 8, 0, false, false},
    {4, 4, 0, true, false},  {5, 8, 0, true, false},   {6, 4, 0, false, false},
    {7, 4, 0, true, true},   {8, 4, 0, true, true},    {9, 4, 32, true, true},
    {10, 4, 0, true, false}, {11, 4, 32, true, false},
};

static const char *const damaged = "the back end's object file is damaged";

static bool is_in_file(const Object *object, uint64_t offset, uint64_t size)
{
    size_t total = object->compilation.object_size;
    return offset <= total && size <= total - offset;
}

static const char *string_at(const Section *strings, uint64_t offset)
{
    bool ends = strings->bytes && offset < strings->size &&
                memchr(strings->bytes + offset, 0, strings->size - offset);
    return ends ? (const char *)strings->bytes + offset : "";
}

static bool read_sections(Object *object, const Elf64_Shdr *headers, size_t names)
{
    for (size_t i = 1; i < object->section_count; i++) {
        Section *section = &object->sections[i];
        section->size = headers[i].sh_size;
        section->is_code = headers[i].sh_flags & SHF_EXECINSTR;
        if (headers[i].sh_type == SHT_NOBITS)
            continue;
        if (!is_in_file(object, headers[i].sh_offset, section->size))
            return false;
        section->bytes = (uint8_t *)object->compilation.object + headers[i].sh_offset;
    }
    for (size_t i = 0; i < object->section_count; i++)
        object->sections[i].name = string_at(&object->sections[names], headers[i].sh_name);
    return true;
}

static uint64_t address_in_program(const Program *program, const char *name)
{
    LLVMValueRef variable = *name ? LLVMGetNamedGlobal(program->module, name) : NULL;
    if (!variable || LLVMGetPointerAddressSpace(LLVMTypeOf(variable)) == ADDRESS_LDS)
        return 0;
    uint64_t slot = sim_table_get(&program->variable_slots, key_of(variable)).number;
    return VARIABLE_BASE + (slot << GLOBAL_SLOT_SHIFT);
}

static uint64_t linked_address(const Symbol *symbol)
{
    return symbol->variable_address ? symbol->variable_address : symbol->address;
}

static void read_symbols(Object *object, const Program *program, const Section *table,
                         const Section *strings)
{
    object->symbol_count = table->size / sizeof(Elf64_Sym);
    object->symbols = sim_pool_allocate(&object->pool, object->symbol_count, sizeof(Symbol));
    uint64_t *offsets = sim_pool_allocate(&object->pool, object->symbol_count, sizeof *offsets);
    object->sections[0].bytes = (uint8_t *)offsets;
    object->sections[0].size = object->symbol_count * sizeof *offsets;
    for (size_t i = 0; i < object->symbol_count; i++) {
        Elf64_Sym entry;
        memcpy(&entry, table->bytes + (i * sizeof entry), sizeof entry);
        Symbol *symbol = &object->symbols[i];
        symbol->name = string_at(strings, entry.st_name);
        symbol->size = entry.st_size;
        symbol->variable_address = address_in_program(program, symbol->name);
        if (entry.st_shndx && entry.st_shndx < object->section_count)
            symbol->address = section_address(entry.st_shndx) + entry.st_value;
        offsets[i] = linked_address(symbol);
    }
}

static const char *relocate(Object *object, size_t index, const Elf64_Rela *entry)
{
    const RelocationKind *kind = NULL;
    for (size_t i = 0; i < SIM_COUNT(relocation_kinds); i++)
        if (relocation_kinds[i].type == ELF64_R_TYPE(entry->r_info))
            kind = &relocation_kinds[i];
    if (!kind)
        return sim_pool_format(&object->pool, "relocations of type %u are not modelled",
                               (unsigned)ELF64_R_TYPE(entry->r_info));
    const Section *section = &object->sections[index];
    uint64_t symbol = ELF64_R_SYM(entry->r_info);
    if (symbol >= object->symbol_count || !section->bytes || section->size < kind->size ||
        entry->r_offset > section->size - kind->size)
        return damaged;
    uint64_t place = section_address(index) + entry->r_offset;
    uint64_t target = kind->uses_table ? section_address(0) + (symbol * sizeof(uint64_t))
                                       : linked_address(&object->symbols[symbol]);
    uint64_t value = (target + (uint64_t)entry->r_addend - (kind->is_relative ? place : 0));
    value >>= kind->shift;
    memcpy(section->bytes + entry->r_offset, &value, kind->size);
    sim_table_at(&object->relocated, place)->number = 1;
    return NULL;
}

static const char *link_object(Object *object, const Program *program, const Elf64_Shdr *headers)
{
    for (size_t i = 1; i < object->section_count; i++)
        if (headers[i].sh_type == SHT_SYMTAB && headers[i].sh_link < object->section_count)
            read_symbols(object, program, &object->sections[i],
                         &object->sections[headers[i].sh_link]);
    const char *failure = NULL;
    for (size_t i = 1; i < object->section_count; i++) {
        size_t target = headers[i].sh_info;
        if (headers[i].sh_type != SHT_RELA || target >= object->section_count ||
            !(headers[target].sh_flags & SHF_ALLOC))
            continue;
        Elf64_Rela entry;
        for (size_t at = 0; !failure && at + sizeof entry <= headers[i].sh_size;
             at += sizeof entry) {
            memcpy(&entry, object->sections[i].bytes + at, sizeof entry);
            failure = relocate(object, target, &entry);
        }
    }
    return failure;
}

const char *machine_load_object(Object *object, const Program *program)
{
    Elf64_Ehdr file = {0};
    if (is_in_file(object, 0, sizeof file))
        memcpy(&file, object->compilation.object, sizeof file);
    if (memcmp(file.e_ident, ELFMAG, SELFMAG) != 0 || file.e_ident[EI_CLASS] != ELFCLASS64 ||
        file.e_machine != AMDGPU_MACHINE || file.e_type != ET_REL)
        return "the back end wrote no relocatable AMDGPU object file";
    if (file.e_shnum > MAX_SECTIONS)
        return "the object file has more than 4,095 sections";
    if (file.e_shstrndx >= file.e_shnum ||
        !is_in_file(object, file.e_shoff, file.e_shnum * sizeof(Elf64_Shdr)))
        return damaged;
    Elf64_Shdr *headers = sim_pool_allocate(&object->pool, file.e_shnum, sizeof *headers);
    memcpy(headers, object->compilation.object + file.e_shoff, file.e_shnum * sizeof *headers);
    object->section_count = file.e_shnum;
    object->sections = sim_pool_allocate(&object->pool, file.e_shnum, sizeof(Section));
    return read_sections(object, headers, file.e_shstrndx) ? link_object(object, program, headers)
                                                           : damaged;
}

void machine_free_object(Object *object)
{
    free(object->compilation.object);
    free(object->compilation.listing);
    free(object->compilation.failure);
    sim_table_free(&object->relocated);
    sim_table_free(&object->instructions);
    sim_pool_free(&object->pool);
    free(object);
}

const Symbol *machine_find_symbol(const Object *object, const char *name)
{
    for (size_t i = 0; i < object->symbol_count; i++)
        if (object->symbols[i].address && strcmp(object->symbols[i].name, name) == 0)
            return &object->symbols[i];
    return NULL;
}

uint64_t machine_read_object(const Object *object, uint64_t address, unsigned size)
{
    uint64_t index = (address - OBJECT_BASE) >> GLOBAL_SLOT_SHIFT;
    uint64_t offset = address & ones(GLOBAL_SLOT_SHIFT);
    uint64_t bits = 0;
    const Section *section = index < object->section_count ? &object->sections[index] : NULL;
    if (section && section->bytes && offset < section->size)
        memcpy(&bits, section->bytes + offset,
               size < section->size - offset ? size : section->size - offset);
    return bits;
}

/* Code may reach a local variable through its section, not through its symbol. */
uint64_t machine_variable_address(const Object *object, uint64_t address)
{
    for (size_t i = 0; address >= OBJECT_BASE && i < object->symbol_count; i++) {
        const Symbol *symbol = &object->symbols[i];
        if (symbol->variable_address && address - symbol->address < symbol->size)
            return symbol->variable_address + (address - symbol->address);
    }
    return address;
}
