#include "rules/bytes/build_words.h"

#include "analysis/origin.h"
#include "engine/emit.h"

typedef struct Builder {
    Edit *edit;
    const WordProgram *program;
    LLVMTypeRef word_type;
    LLVMValueRef place;
    bool is_used[MAX_WORDS];
    bool is_read_twice[MAX_WORDS];
    LLVMValueRef values[MAX_WORDS];
    LLVMValueRef casts[MAX_WORDS];
} Builder;

/* Each use of undef may see other bits, and the forms rely on seeing the same. */
static void find_repeated_reads(Builder *b)
{
    const WordProgram *program = b->program;
    bool is_read[MAX_WORDS] = {0};
    Word repeated[MAX_WORDS];
    unsigned count = 0;
    for (size_t at = 0; at < program->nodes.count; at++) {
        const WordNode *node = &program->nodes.items[at];
        for (unsigned i = 0; i < node->operand_count && b->is_used[at]; i++) {
            Word operand = node->operands[i];
            /* A blend reads its mask twice. */
            bool repeats = is_read[operand] || (node->kind == WORD_BLEND && i == 0);
            if (repeats && !b->is_read_twice[operand])
                repeated[count++] = operand;
            b->is_read_twice[operand] |= repeats;
            is_read[operand] = true;
        }
    }
    mark_used(program, repeated, count, b->is_read_twice);
}

static LLVMBuilderRef builder_at(Builder *b, LLVMValueRef place)
{
    if (place != b->place)
        build_before(b->edit, place);
    b->place = place;
    return builder_of(b->edit);
}

/* The words of one value share its cast. */
static LLVMValueRef as_words(Builder *b, Word word, LLVMBuilderRef builder)
{
    const WordNode *node = node_of(b->program, word);
    for (Word at = 0; at < word; at++) {
        const WordNode *other = node_of(b->program, at);
        if (b->casts[at] && other->value == node->value && other->place == node->place &&
            other->is_frozen == node->is_frozen)
            return b->casts[at];
    }
    LLVMValueRef value = node->is_frozen ? LLVMBuildFreeze(builder, node->value, "") : node->value;
    unsigned bits = total_bits(LLVMTypeOf(value));
    LLVMTypeRef type = bits > 32 ? LLVMVectorType(b->word_type, bits / 32)
                                 : LLVMIntTypeInContext(b->program->facts->context, bits);
    return b->casts[word] = LLVMBuildBitCast(builder, value, type, "");
}

static LLVMValueRef build_source(Builder *b, Word word, LLVMBuilderRef builder)
{
    const WordNode *node = node_of(b->program, word);
    LLVMValueRef value = as_words(b, word, builder);
    value = is_vector_type(LLVMTypeOf(value))
                ? LLVMBuildExtractElement(builder, value,
                                          LLVMConstInt(b->word_type, node->number, false), "")
                : LLVMBuildZExtOrBitCast(builder, value, b->word_type, "");
    bool is_settled = node->is_frozen || opcode_of(node->value) == LLVMFreeze;
    return b->is_read_twice[word] && !is_settled ? LLVMBuildFreeze(builder, value, "") : value;
}

/* LLVM would leave a constant expression for this cast. */
static LLVMValueRef cast_words(LLVMBuilderRef builder, LLVMValueRef words, LLVMTypeRef type)
{
    if (!LLVMIsConstant(words) || !is_vector_type(type))
        return LLVMBuildBitCast(builder, words, type, "");
    LLVMValueRef elements[MAX_ROOT_WORDS * BYTES_IN_WORD];
    unsigned width = element_bits(type);
    for (unsigned i = 0; i < element_count(type); i++) {
        uint64_t bits;
        if (!origin_constant((Origin){words, i * width, width}, &bits))
            return LLVMBuildBitCast(builder, words, type, "");
        elements[i] = constant_from_bits(element_type(type), bits);
    }
    return LLVMConstVector(elements, element_count(type));
}

static LLVMValueRef build_on_halves(Builder *b, const WordNode *node, LLVMBuilderRef builder,
                                    LLVMValueRef *operands)
{
    LLVMTypeRef half = LLVMInt16TypeInContext(b->program->facts->context);
    LLVMTypeRef pair = LLVMVectorType(half, 2);
    for (unsigned i = 0; i < node->operand_count; i++)
        operands[i] = cast_words(builder, operands[i], pair);
    LLVMValueRef eight = LLVMConstInt(half, 8, false);
    LLVMValueRef result =
        node->kind == WORD_HALVES_UP
            ? LLVMBuildShl(builder, operands[0], LLVMConstVector((LLVMValueRef[]){eight, eight}, 2),
                           "")
            : emit_intrinsic(b->edit, (IntrinsicId)node->number, pair, operands, 2);
    return LLVMBuildBitCast(builder, result, b->word_type, "");
}

static LLVMValueRef build_blend(LLVMBuilderRef builder, const LLVMValueRef *operands)
{
    LLVMValueRef set = LLVMBuildAnd(builder, operands[1], operands[0], "");
    LLVMValueRef inverse = LLVMBuildNot(builder, operands[0], "");
    return LLVMBuildOr(builder, set, LLVMBuildAnd(builder, operands[2], inverse, ""), "");
}

static LLVMValueRef build_node(Builder *b, Word word)
{
    const WordNode *node = node_of(b->program, word);
    if (node->kind == WORD_CONSTANT)
        return LLVMConstInt(b->word_type, node->number, false);
    if (node->kind == WORD_PHI)
        return LLVMBuildPhi(builder_at(b, node->value), b->word_type, "");
    LLVMBuilderRef builder = builder_at(b, node->place);
    LLVMValueRef operands[MAX_WORD_OPERANDS] = {0};
    for (unsigned i = 0; i < node->operand_count; i++)
        operands[i] = b->values[node->operands[i]];
    switch (node->kind) {
    case WORD_SOURCE:
        return build_source(b, word, builder);
    case WORD_CONDITION:
        return LLVMBuildSExt(builder,
                             node->is_frozen || b->is_read_twice[word]
                                 ? LLVMBuildFreeze(builder, node->value, "")
                                 : node->value,
                             b->word_type, "");
    case WORD_BINARY:
        return LLVMBuildBinOp(builder, (LLVMOpcode)node->number, operands[0], operands[1], "");
    case WORD_BLEND:
        return build_blend(builder, operands);
    case WORD_CALL:
        return emit_intrinsic(b->edit, (IntrinsicId)node->number, b->word_type, operands, 3);
    default:
        return build_on_halves(b, node, builder, operands);
    }
}

static LLVMValueRef join_results(Builder *b, const Lifted *lifted)
{
    LLVMValueRef root = lifted->program.root;
    LLVMBuilderRef builder = builder_at(b, root);
    LLVMValueRef words = b->values[lifted->results[0]];
    if (lifted->count > 1) {
        words = LLVMGetPoison(LLVMVectorType(b->word_type, lifted->count));
        for (unsigned i = 0; i < lifted->count; i++)
            words = LLVMBuildInsertElement(builder, words, b->values[lifted->results[i]],
                                           LLVMConstInt(b->word_type, i, false), "");
    }
    return cast_words(builder, words, LLVMTypeOf(root));
}

LLVMValueRef build_words(Edit *edit, const Lifted *lifted)
{
    const WordProgram *program = &lifted->program;
    Builder b = {.edit = edit,
                 .program = program,
                 .word_type = LLVMInt32TypeInContext(program->facts->context)};
    mark_used(program, lifted->results, lifted->count, b.is_used);
    find_repeated_reads(&b);
    for (size_t at = 0; at < program->nodes.count; at++)
        if (b.is_used[at])
            b.values[at] = build_node(&b, (Word)at);
    for (size_t at = 0; at < program->nodes.count; at++) {
        const WordNode *node = &program->nodes.items[at];
        for (unsigned i = 0; node->kind == WORD_PHI && b.is_used[at] && i < node->operand_count;
             i++)
            add_incoming(b.values[at], b.values[node->operands[i]],
                         LLVMGetIncomingBlock(node->value, i));
    }
    return join_results(&b, lifted);
}
