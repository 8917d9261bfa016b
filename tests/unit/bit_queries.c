/* Known bits and the tracer, on functions. Every program of up to two steps on two 3-bit numbers
 * is run on all of its inputs, and random programs on words and vectors of bytes on samples. */
#include "reference_integers.h"

#include "analysis/known_bits.h"
#include "analysis/origin.h"
#include "subject.h"

#include <stdio.h>

enum {
    SMALL = 3,
    MAX_STEPS = 48,
    PROGRAMS = 400,
    SAMPLES = 12
};

typedef struct Program {
    Subject subject;
    LLVMBuilderRef builder;
    LLVMValueRef end;
    uint64_t arguments[2];
    unsigned count;
    LLVMValueRef steps[MAX_STEPS];
    uint64_t results[MAX_STEPS];
} Program;

static unsigned bits_of(LLVMValueRef value)
{
    return total_bits(LLVMTypeOf(value));
}

static uint64_t result_of(const Program *program, LLVMValueRef value)
{
    uint64_t number = 0;
    for (unsigned i = 0; i < program->count; i++)
        if (program->steps[i] == value)
            return program->results[i];
    if (LLVMIsAArgument(value))
        return program->arguments[is_named(value, "b")];
    assert_true(origin_constant((Origin){value, 0, bits_of(value)}, &number));
    return number;
}

static uint64_t element_of(const Program *program, LLVMValueRef value, unsigned element)
{
    unsigned size = element_bits(LLVMTypeOf(value));
    unsigned offset = is_vector_type(LLVMTypeOf(value)) ? element * size : 0;
    return result_of(program, value) >> offset & low_bits(size);
}

static uint64_t run_element(Program *program, LLVMValueRef step, unsigned element)
{
    LLVMOpcode opcode = opcode_of(step);
    LLVMValueRef first = LLVMGetOperand(step, 0);
    if (opcode == LLVMShuffleVector) {
        unsigned picked = (unsigned)LLVMGetMaskValue(step, element);
        return element_of(program, LLVMGetOperand(step, picked / 4), picked % 4);
    }
    unsigned detail = opcode == LLVMICmp ? (unsigned)LLVMGetICmpPredicate(step)
                                         : intrinsic_id_of(&program->subject.facts, step);
    IntegerOperation operation = {(uint16_t)opcode, (uint16_t)detail,
                                  (uint8_t)element_bits(LLVMTypeOf(step)),
                                  (uint8_t)element_bits(LLVMTypeOf(first))};
    uint64_t in[3] = {0};
    for (unsigned i = 0; i < COUNT_OF(in) && i < transfer_of(opcode, detail).operand_count; i++)
        in[i] = element_of(program, LLVMGetOperand(step, i), element);
    return reference_result(&operation, in);
}

static void run(Program *program, uint64_t a, uint64_t b)
{
    program->arguments[0] = a;
    program->arguments[1] = b;
    for (unsigned i = 0; i < program->count; i++) {
        LLVMValueRef step = program->steps[i];
        LLVMTypeRef type = LLVMTypeOf(step);
        uint64_t result = 0;
        if (opcode_of(step) == LLVMBitCast)
            result = result_of(program, LLVMGetOperand(step, 0));
        else
            for (unsigned element = 0; element < element_count(type); element++)
                result |= run_element(program, step, element) << element * element_bits(type);
        program->results[i] = result;
    }
}

/* What the analyses say of some bits of a value. */
typedef struct Claim {
    Origin part;
    Origin source;
    KnownBits known;
} Claim;

static Claim claim_for(Program *program, LLVMValueRef value, unsigned offset, unsigned width)
{
    Facts *facts = &program->subject.facts;
    return (Claim){{value, offset, width},
                   source_of_bits(facts, value, offset, width),
                   known_bits_at(facts, value, offset, width)};
}

static uint64_t read_bits(const Program *program, Origin origin)
{
    assert_true(origin.offset + origin.width <= bits_of(origin.value));
    return result_of(program, origin.value) >> origin.offset & low_bits(origin.width);
}

static void check_claim(const Program *program, const Claim *claim)
{
    uint64_t bits = read_bits(program, claim->part);
    KnownBits known = claim->known;
    if (bits != read_bits(program, claim->source) || (bits & known.zero) || (known.one & ~bits) ||
        bits < known.min || bits > known.max)
        fail_msg("%u bits from %u of %s in %s", claim->part.width, claim->part.offset,
                 LLVMPrintValueToString(claim->part.value),
                 LLVMPrintValueToString(program->subject.facts.function));
}

static void open_program(Program *program, unsigned width)
{
    char text[80];
    snprintf(text, sizeof text, "define void @f(i%u %%a, i%u %%b) {\nret void\n}", width, width);
    parse_subject(&program->subject, text);
    program->count = 0;
    program->builder = LLVMCreateBuilderInContext(program->subject.facts.context);
    program->end = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(program->subject.facts.function));
    LLVMPositionBuilderBefore(program->builder, program->end);
}

static void close_program(Program *program)
{
    LLVMDisposeBuilder(program->builder);
    close_subject(&program->subject);
}

/* Takes what was built as the program. */
static void list_steps(Program *program)
{
    program->count = 0;
    FOR_EACH_INSTRUCTION(step, LLVMGetInstructionParent(program->end)) {
        assert_true(program->count < MAX_STEPS);
        if (step != program->end)
            program->steps[program->count++] = step;
    }
}

static void erase_steps(Program *program)
{
    facts_begin_edit(&program->subject.facts);
    while (program->count > 0)
        LLVMInstructionEraseFromParent(program->steps[--program->count]);
    facts_end_edit(&program->subject.facts);
}

static LLVMValueRef build_call(Program *program, const char *name, LLVMValueRef *operands,
                               unsigned count)
{
    Facts *facts = &program->subject.facts;
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    LLVMTypeRef type = LLVMTypeOf(operands[0]);
    LLVMValueRef callee =
        LLVMGetIntrinsicDeclaration(facts->module, id, &type, LLVMIntrinsicIsOverloaded(id) != 0);
    return LLVMBuildCall2(program->builder, LLVMGlobalGetValueType(callee), callee, operands, count,
                          "");
}

enum {
    SMALL_STEPS = 8 + 7 * SMALL
};

/* One of the ways to move or clear bits of `x`. */
static LLVMValueRef build_small_step(Program *program, unsigned choice, LLVMValueRef x,
                                     LLVMValueRef y)
{
    static const LLVMOpcode shifts[] = {LLVMShl, LLVMLShr, LLVMAShr};
    LLVMBuilderRef builder = program->builder;
    LLVMTypeRef type = LLVMTypeOf(x);
    if (choice < 8)
        return LLVMBuildAnd(builder, x, LLVMConstInt(type, choice, false), "");
    unsigned kind = (choice - 8) / SMALL;
    unsigned amount = (choice - 8) % SMALL;
    LLVMValueRef operands[] = {x, y, LLVMConstInt(type, amount, false)};
    if (kind < 3)
        return LLVMBuildBinOp(builder, shifts[kind], x, operands[2], "");
    if (kind < 5)
        return build_call(program, kind == 3 ? "llvm.fshl" : "llvm.fshr", operands, 3);
    LLVMTypeRef narrow = LLVMIntTypeInContext(LLVMGetTypeContext(type), amount + 1);
    return LLVMBuildIntCast2(builder, LLVMBuildIntCast2(builder, x, narrow, false, ""), type,
                             kind == 5, "");
}

static void check_all_fields(Program *program, LLVMValueRef value)
{
    Claim claims[SMALL * SMALL];
    unsigned count = 0;
    list_steps(program);
    for (unsigned offset = 0; offset < SMALL; offset++)
        for (unsigned width = 1; offset + width <= SMALL; width++)
            claims[count++] = claim_for(program, value, offset, width);
    for (unsigned inputs = 0; inputs < bit(2 * SMALL); inputs++) {
        run(program, inputs >> SMALL, inputs & low_bits(SMALL));
        for (unsigned i = 0; i < count; i++)
            check_claim(program, &claims[i]);
    }
    erase_steps(program);
}

static void holds_for_all_small_programs(void **state)
{
    (void)state;
    static const LLVMOpcode joins[] = {LLVMOr, LLVMXor, LLVMAdd};
    Program program;
    open_program(&program, SMALL);
    LLVMValueRef a = value_named(&program.subject, "a");
    LLVMValueRef b = value_named(&program.subject, "b");
    for (unsigned first = 0; first < SMALL_STEPS; first++) {
        for (unsigned second = 0; second < SMALL_STEPS; second++) {
            check_all_fields(
                &program,
                build_small_step(&program, second, build_small_step(&program, first, a, b), b));
            for (size_t i = 0; i < COUNT_OF(joins); i++) {
                LLVMValueRef left = build_small_step(&program, first, a, b);
                LLVMValueRef right = build_small_step(&program, second, b, a);
                check_all_fields(&program,
                                 LLVMBuildBinOp(program.builder, joins[i], left, right, ""));
            }
        }
    }
    close_program(&program);
}

static LLVMValueRef build_byte_step(Program *program, uint64_t choice, LLVMValueRef x,
                                    LLVMValueRef y)
{
    LLVMBuilderRef builder = program->builder;
    LLVMContextRef context = program->subject.facts.context;
    LLVMTypeRef bytes = LLVMVectorType(LLVMInt8TypeInContext(context), 4);
    LLVMValueRef picks[4];
    LLVMValueRef amounts[4];
    for (unsigned i = 0; i < 4; i++) {
        picks[i] = LLVMConstInt(LLVMTypeOf(x), choice >> (8 + 3 * i) & 7, false);
        amounts[i] = LLVMConstInt(LLVMGetElementType(bytes), choice >> (8 + 3 * i) & 7, false);
    }
    x = LLVMBuildBitCast(builder, x, bytes, "");
    y = LLVMBuildBitCast(builder, y, bytes, "");
    switch (choice % 6) {
    case 0:
        return LLVMBuildShuffleVector(builder, x, y, LLVMConstVector(picks, 4), "");
    case 1:
        return LLVMBuildLShr(builder, x, LLVMConstVector(amounts, 4), "");
    case 2:
        return LLVMBuildSExt(builder, LLVMBuildICmp(builder, LLVMIntULT, x, y, ""), bytes, "");
    case 3:
        return LLVMBuildSelect(builder, LLVMBuildICmp(builder, LLVMIntSGT, x, y, ""), x, y, "");
    case 4:
        return LLVMBuildAdd(builder, x, y, "");
    default:
        return LLVMBuildOr(builder, x, y, "");
    }
}

static LLVMValueRef build_word_step(Program *program, uint64_t *random, LLVMValueRef x,
                                    LLVMValueRef y)
{
    static const LLVMOpcode opcodes[] = {LLVMOr, LLVMXor, LLVMAdd, LLVMShl, LLVMLShr, LLVMAShr};
    static const uint32_t masks[] = {0xFF, 0xFF00, 0xFFFF0000, 0x0F0F0F0F, 0x00FF00FF};
    LLVMTypeRef type = LLVMTypeOf(x);
    unsigned kind = next_random(random) % 16;
    uint64_t choice = next_random(random);
    LLVMValueRef amount = LLVMConstInt(type, choice % 8 * 4, false);
    LLVMValueRef size = LLVMConstInt(type, (choice >> 8) % 9 * 4, false);
    /* Runs of neighbouring bytes are rare among random selectors. */
    uint64_t selectors =
        choice >> 32 & 1 ? choice & 0x0F0F0F0F : (choice & 0x070007) * 0x101 + 0x1000100;
    switch (kind) {
    case 6:
    case 7:
        return LLVMBuildAnd(program->builder, x,
                            LLVMConstInt(type, masks[choice % COUNT_OF(masks)], false), "");
    case 8:
        return build_call(program, "llvm.bswap", &x, 1);
    case 9:
        return build_call(program, choice >> 8 & 1 ? "llvm.fshl" : "llvm.fshr",
                          (LLVMValueRef[]){x, y, amount}, 3);
    case 10:
        return build_call(program, choice >> 32 & 1 ? "llvm.amdgcn.ubfe" : "llvm.amdgcn.sbfe",
                          (LLVMValueRef[]){x, amount, size}, 3);
    case 11:
    case 12:
        return build_call(program, "llvm.amdgcn.perm",
                          (LLVMValueRef[]){x, y, LLVMConstInt(type, selectors, false)}, 3);
    default:
        if (kind < COUNT_OF(opcodes))
            return LLVMBuildBinOp(program->builder, opcodes[kind], x, kind < 3 ? y : amount, "");
        return LLVMBuildBitCast(program->builder, build_byte_step(program, choice, x, y), type, "");
    }
}

static void holds_for_random_programs_on_words(void **state)
{
    (void)state;
    static const uint8_t fields[][2] = {{0, 8},  {8, 8},   {16, 8}, {24, 8}, {0, 16},
                                        {8, 16}, {16, 16}, {12, 4}, {0, 32}};
    uint64_t random = 0;
    Program program;
    open_program(&program, 32);
    for (unsigned number = 0; number < PROGRAMS; number++) {
        LLVMValueRef words[10] = {value_named(&program.subject, "a"),
                                  value_named(&program.subject, "b")};
        Claim claims[COUNT_OF(words) * COUNT_OF(fields)];
        unsigned count = 0;
        for (unsigned i = 2; i < COUNT_OF(words); i++) {
            LLVMValueRef x = words[i - 1 - next_random(&random) % 2];
            LLVMValueRef y = words[next_random(&random) % i];
            words[i] = build_word_step(&program, &random, x, y);
            for (size_t f = 0; f < COUNT_OF(fields); f++)
                claims[count++] = claim_for(&program, words[i], fields[f][0], fields[f][1]);
        }
        list_steps(&program);
        for (unsigned sample = 0; sample < SAMPLES; sample++) {
            uint64_t inputs = sample < 2 ? 0 - (uint64_t)sample : next_random(&random);
            run(&program, inputs >> 32, inputs & UINT32_MAX);
            for (unsigned i = 0; i < count; i++)
                check_claim(&program, &claims[i]);
        }
        erase_steps(&program);
    }
    close_program(&program);
}

static const char examples[] =
    "define void @f(i32 %x, i32 %y, i8 %c, i128 %big) {\n"
    "  %low = zext i8 %c to i32\n"
    "  %second = and i32 %x, 65280\n"
    "  %high = shl i32 %y, 24\n"
    "  %half = or i32 %second, %low\n"
    "  %word = or i32 %half, %high\n"
    "  %picked = call i32 @llvm.amdgcn.perm(i32 %word, i32 %x, i32 u0x070C0104)\n"
    "  %nibbles = and i32 %x, u0x0F0F0F0F\n"
    "  %bytes = bitcast i32 %nibbles to <4 x i8>\n"
    "  %sums = add <4 x i8> %bytes, <i8 1, i8 2, i8 3, i8 16>\n"
    "  %packed = bitcast <4 x i8> %sums to i32\n"
    "  %small = icmp ult i32 %low, 256\n"
    "  %chosen = select i1 %small, i32 %second, i32 %y\n"
    "  %part = trunc i128 %big to i32\n"
    "  ret void\n"
    "}";

static void finds_the_bytes_of_words(void **state)
{
    (void)state;
    Subject subject;
    parse_subject(&subject, examples);
    Facts *facts = &subject.facts;
    LLVMValueRef picked = value_named(&subject, "picked");
    assert_true(
        same_origin(source_of_byte(facts, picked, 0), (Origin){value_named(&subject, "c"), 0, 8}));
    assert_true(
        same_origin(source_of_byte(facts, picked, 1), (Origin){value_named(&subject, "x"), 8, 8}));
    assert_true(are_bits_cleared(facts, picked, 16, 8));
    assert_true(
        same_origin(source_of_byte(facts, picked, 3), (Origin){value_named(&subject, "y"), 0, 8}));
    assert_true(are_bits_cleared(facts, value_named(&subject, "word"), 16, 8));

    KnownBits top = known_bits_at(facts, value_named(&subject, "sums"), 24, 8);
    assert_true(top.min == 16 && top.max == 31);
    assert_int_equal(~known_bits(facts, value_named(&subject, "packed")).zero, 0x1F1F1F1F);
    assert_int_equal(~known_bits(facts, value_named(&subject, "chosen")).zero, 0xFF00);
    assert_int_equal(known_bits(facts, value_named(&subject, "part")).max, UINT32_MAX);
    close_subject(&subject);
}

static void forgets_what_an_edit_may_change(void **state)
{
    (void)state;
    Subject subject;
    parse_subject(&subject, examples);
    Facts *facts = &subject.facts;
    LLVMValueRef half = value_named(&subject, "half");
    LLVMValueRef second = value_named(&subject, "second");
    assert_int_equal(known_bits(facts, half).max, 0xFFFF);
    facts_begin_edit(facts);
    for (uint64_t mask = 0x100; mask <= 0x10000; mask <<= 8) {
        LLVMSetOperand(second, 1, LLVMConstInt(LLVMTypeOf(second), mask, false));
        assert_int_equal(known_bits(facts, half).max, mask | 0xFF);
    }
    facts_end_edit(facts);
    assert_int_equal(known_bits(facts, half).max, 0x100FF);
    close_subject(&subject);
}

/* The chain is longer than a query may follow. */
static void answers_alike_in_any_order(void **state)
{
    (void)state;
    Program program;
    open_program(&program, 32);
    Facts *facts = &program.subject.facts;
    LLVMValueRef value = value_named(&program.subject, "a");
    LLVMTypeRef type = LLVMTypeOf(value);
    value = LLVMBuildAnd(program.builder, value, LLVMConstInt(type, 1, false), "");
    for (unsigned i = 0; i < 20; i++)
        value =
            LLVMBuildAdd(program.builder, value, i % 3 ? LLVMConstInt(type, 1, false) : value, "");
    list_steps(&program);
    KnownBits fresh[MAX_STEPS];
    for (unsigned i = 0; i < program.count; i++) {
        facts->edition++;
        fresh[i] = known_bits(facts, program.steps[i]);
    }
    for (unsigned i = 0; i < program.count; i++) {
        KnownBits known = known_bits(facts, program.steps[i]);
        assert_memory_equal(&known, &fresh[i], sizeof known);
    }
    close_program(&program);
}

/* Ordinary floats take a path of their own, so every exponent is tried. */
static void reads_float_constants_exactly(void **state)
{
    static const uint32_t fractions[] = {0, 1, 0x2AAAAA, 0x400000, 0x7FFFFF};
    (void)state;
    LLVMContextRef context = LLVMContextCreate();
    for (uint64_t top = 0; top < 512; top++) {
        for (size_t i = 0; i < COUNT_OF(fractions); i++) {
            uint64_t bits = top << 23 | fractions[i];
            uint64_t read = 0;
            assert_true(
                constant_bits(constant_from_bits(LLVMFloatTypeInContext(context), bits), &read));
            assert_int_equal(read, bits);
        }
    }
    LLVMContextDispose(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(holds_for_all_small_programs),
                                       cmocka_unit_test(holds_for_random_programs_on_words),
                                       cmocka_unit_test(finds_the_bytes_of_words),
                                       cmocka_unit_test(forgets_what_an_edit_may_change),
                                       cmocka_unit_test(answers_alike_in_any_order),
                                       cmocka_unit_test(reads_float_constants_exactly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
