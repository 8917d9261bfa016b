#include "ir/range.h"

#include "ir/attributes.h"
#include "ir/values.h"
#include "support/bits.h"

enum {
    METADATA_RANGE = 4,
    MAX_METADATA_BOUNDS = 16
};

static bool take_bound(Text *text, uint64_t *bound)
{
    bool negative = text_skip(text, "-");
    if (!text_take_number(text, bound))
        return false;
    *bound = negative ? 0 - *bound : *bound;
    return true;
}

/* From text that holds "range(i32 -1, 64)". */
static Range parse_range(const char *printed, uint64_t mask)
{
    const char *start = strstr(printed, "range(i");
    Text text = text_of(start ? start : "");
    uint64_t width;
    uint64_t first;
    uint64_t end;
    if (text_skip(&text, "range(i") && text_take_number(&text, &width) && text_skip(&text, " ") &&
        take_bound(&text, &first) && text_skip(&text, ", ") && take_bound(&text, &end))
        return (Range){first & mask, (end - 1) & mask};
    return (Range){0, mask};
}

/* The C API has no getter, so the attribute is printed on a declaration in a scratch module. */
static Range print_and_parse(LLVMAttributeRef attribute, LLVMTypeRef type)
{
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", LLVMGetTypeContext(type));
    LLVMValueRef function = LLVMAddFunction(module, "f", LLVMFunctionType(type, NULL, 0, false));
    LLVMAddAttributeAtIndex(function, ON_RESULT, attribute);
    char *printed = LLVMPrintValueToString(function);
    Range range = parse_range(printed ? printed : "", low_bits(element_bits(type)));
    LLVMDisposeMessage(printed);
    LLVMDisposeModule(module);
    return range;
}

/* LLVM keeps one copy of each attribute for as long as the context lives. */
static void remember(Memory *memory, RangeCache *cache, LLVMAttributeRef attribute, Range range)
{
    MapValue *place = VEC_PUSH(memory, &cache->ranges, range)
                          ? map_insert(memory, &cache->places, attribute)
                          : NULL;
    if (place)
        place->number = cache->ranges.count - 1;
}

Range read_range_attribute(Memory *memory, RangeCache *cache, LLVMAttributeRef attribute,
                           LLVMTypeRef type, Range guess)
{
    const MapValue *place = map_find(&cache->places, attribute);
    if (place)
        return cache->ranges.items[place->number];
    bool is_full = ((guess.last + 1 - guess.first) & low_bits(element_bits(type))) == 0;
    if (!is_full &&
        attribute ==
            make_range_attribute(memory, cache, LLVMGetEnumAttributeKind(attribute), type, guess))
        return guess;
    Range range = print_and_parse(attribute, type);
    remember(memory, cache, attribute, range);
    return range;
}

LLVMAttributeRef make_range_attribute(Memory *memory, RangeCache *cache, unsigned kind,
                                      LLVMTypeRef type, Range range)
{
    unsigned width = element_bits(type);
    uint64_t end = (range.last + 1) & low_bits(width);
    LLVMAttributeRef attribute =
        LLVMCreateConstantRangeAttribute(LLVMGetTypeContext(type), kind, width, &range.first, &end);
    if (!map_find(&cache->places, attribute))
        remember(memory, cache, attribute, range);
    return attribute;
}

LLVMValueRef range_metadata(LLVMValueRef instruction)
{
    return LLVMHasMetadata(instruction) ? LLVMGetMetadata(instruction, METADATA_RANGE) : NULL;
}

bool read_range_metadata(LLVMValueRef instruction, Range *range)
{
    LLVMValueRef node = range_metadata(instruction);
    unsigned count = node ? LLVMGetMDNodeNumOperands(node) : 0;
    if (count < 2 || count > MAX_METADATA_BOUNDS)
        return false;
    LLVMValueRef bounds[MAX_METADATA_BOUNDS];
    LLVMGetMDNodeOperands(node, bounds);
    /* The pieces follow each other round the circle of numbers without overlapping. */
    if (!constant_integer(bounds[0], &range->first) ||
        !constant_integer(bounds[count - 1], &range->last))
        return false;
    range->last = (range->last - 1) & low_bits(element_bits(LLVMTypeOf(bounds[0])));
    return true;
}

void range_cache_free(RangeCache *cache)
{
    map_clear(&cache->places);
    VEC_FREE(&cache->ranges);
}
