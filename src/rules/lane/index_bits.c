/* The lane index of readlane and writelane, of which the hardware reads only the low bits. */
#include "analysis/known_bits.h"
#include "rules/catalogue.h"
#include "support/bits.h"

enum {
    MAX_DEPTH = 4,
    /* An instruction holds these numbers without an extra word. */
    SMALLEST_INLINE = -16,
    LARGEST_INLINE = 64
};

typedef struct Trimmer {
    Facts *facts;
    Edit *edit; /* NULL while only looking */
    unsigned bits;
    bool found;
} Trimmer;

/* Whether the low bits of `kept OP other` are those of `kept`. */
static bool is_neutral(const Trimmer *trimmer, LLVMOpcode opcode, LLVMValueRef kept,
                       LLVMValueRef other)
{
    uint64_t mask = low_bits(trimmer->bits);
    KnownBits known = known_bits(trimmer->facts, other);
    switch (opcode) {
    case LLVMAnd:
        return (mask & ~known.one & ~known_bits(trimmer->facts, kept).zero) == 0;
    case LLVMMul:
        return (known.one & mask) == 1 && (~known.zero & mask) == 1;
    case LLVMURem:
    case LLVMSRem:
        return (~known.zero & mask) == 0 && known.min > 0;
    default:
        return (~known.zero & mask) == 0;
    }
}

/* (x << n) >> n, and x truncated and extended again. */
static LLVMValueRef undo_round_trip(const Trimmer *trimmer, LLVMValueRef value, LLVMOpcode inner)
{
    LLVMValueRef middle = LLVMGetOperand(value, 0);
    if (opcode_of(middle) != inner || LLVMTypeOf(LLVMGetOperand(middle, 0)) != LLVMTypeOf(value))
        return NULL;
    uint64_t shift = 0;
    if (inner == LLVMShl && (LLVMGetOperand(middle, 1) != LLVMGetOperand(value, 1) ||
                             !constant_integer(LLVMGetOperand(value, 1), &shift)))
        return NULL;
    return shift + trimmer->bits <= element_bits(LLVMTypeOf(middle)) ? LLVMGetOperand(middle, 0)
                                                                     : NULL;
}

/* An existing value with the same low bits, or NULL. */
static LLVMValueRef find_simpler(const Trimmer *trimmer, LLVMValueRef value)
{
    LLVMOpcode opcode = opcode_of(value);
    switch (opcode) {
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
    case LLVMAdd:
    case LLVMMul:
    case LLVMSub:
    case LLVMURem:
    case LLVMSRem: {
        LLVMValueRef left = LLVMGetOperand(value, 0);
        LLVMValueRef right = LLVMGetOperand(value, 1);
        if (is_neutral(trimmer, opcode, left, right))
            return left;
        bool commutes = opcode != LLVMSub && opcode != LLVMURem && opcode != LLVMSRem;
        return commutes && is_neutral(trimmer, opcode, right, left) ? right : NULL;
    }
    case LLVMLShr:
    case LLVMAShr:
        return undo_round_trip(trimmer, value, LLVMShl);
    case LLVMZExt:
    case LLVMSExt:
        return undo_round_trip(trimmer, value, LLVMTrunc);
    default:
        return NULL;
    }
}

/* The low bits alone, if they are known and that is simpler, or NULL. */
static LLVMValueRef find_constant(const Trimmer *trimmer, LLVMValueRef value, bool is_whole_index)
{
    uint64_t mask = low_bits(trimmer->bits);
    KnownBits known = known_bits(trimmer->facts, value);
    if (((known.zero | known.one) & mask) != mask)
        return NULL;
    int64_t number = sign_extend(known.one, 32);
    if (!is_whole_index && LLVMIsConstant(value) && number >= SMALLEST_INLINE &&
        number <= LARGEST_INLINE)
        return NULL;
    LLVMValueRef constant = LLVMConstInt(LLVMTypeOf(value), known.one & mask, false);
    return constant == value ? NULL : constant;
}

static LLVMValueRef trim(Trimmer *trimmer, LLVMValueRef value, unsigned depth);

/* How many low bits of the first operand reach the low bits of the result. 0 if all may. */
static unsigned bits_read(LLVMValueRef value, unsigned bits)
{
    uint64_t shift;
    switch (opcode_of(value)) {
    case LLVMSelect:
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
        return bits;
    case LLVMShl:
        return constant_integer(LLVMGetOperand(value, 1), &shift) && shift < bits
                   ? bits - (unsigned)shift
                   : bits;
    case LLVMLShr:
    case LLVMAShr:
        return constant_integer(LLVMGetOperand(value, 1), &shift) && shift + bits < 32
                   ? bits + (unsigned)shift
                   : 0;
    default:
        return 0;
    }
}

/* The copy has no flags, which the new operands might break. */
static LLVMValueRef trim_operands(Trimmer *trimmer, LLVMValueRef value, unsigned depth)
{
    LLVMOpcode opcode = opcode_of(value);
    bool is_select = opcode == LLVMSelect;
    bool is_shift = opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr;
    unsigned bits = trimmer->bits;
    if (bits_read(value, bits) == 0 || !has_one_use(value))
        return value;
    trimmer->bits = bits_read(value, bits);
    LLVMValueRef old_left = LLVMGetOperand(value, is_select ? 1 : 0);
    LLVMValueRef old_right = LLVMGetOperand(value, is_select ? 2 : 1);
    LLVMValueRef left = trim(trimmer, old_left, depth + 1);
    LLVMValueRef right = is_shift ? old_right : trim(trimmer, old_right, depth + 1);
    trimmer->bits = bits;
    if (!trimmer->edit || (left == old_left && right == old_right))
        return value;
    build_before(trimmer->edit, value);
    LLVMBuilderRef builder = builder_of(trimmer->edit);
    LLVMValueRef copy = is_select
                            ? LLVMBuildSelect(builder, LLVMGetOperand(value, 0), left, right, "")
                            : LLVMBuildBinOp(builder, opcode, left, right, "");
    hand_over_name(value, copy);
    return copy;
}

/* The recursion is at most MAX_DEPTH deep. */
static LLVMValueRef trim(Trimmer *trimmer, LLVMValueRef value, unsigned depth)
{
    LLVMValueRef simpler = find_constant(trimmer, value, depth == 0);
    if (!simpler)
        simpler = find_simpler(trimmer, value);
    trimmer->found |= simpler != NULL;
    if (simpler)
        return simpler;
    return depth < MAX_DEPTH ? trim_operands(trimmer, value, depth) : value;
}

/* readlane(v, n & 63)  =>  readlane(v, n) */
static Outcome trim_index(Rewriter *rw, const Call *call)
{
    Trimmer trimmer = {.facts = facts_of(rw), .bits = target_of(rw)->wave_size == 32 ? 5 : 6};
    LLVMValueRef index = operand(call, ROLE_LANE);
    trim(&trimmer, index, 0);
    /* In unreachable code the arithmetic may be a cycle, with no end to trim toward. */
    if (!trimmer.found || !is_reachable(trimmer.facts, LLVMGetInstructionParent(call->value)))
        return UNCHANGED;
    trimmer.edit = begin_edit(rw);
    if (!trimmer.edit)
        return UNCHANGED;
    return set_operand(trimmer.edit, call->value, position_of(call, ROLE_LANE),
                       trim(&trimmer, index, 0));
}

const Rule rule_lane_index_bits = {
    .info = {"lane.index-bits", "keep only the bits of a lane index that are read",
             "The index of readlane and writelane counts modulo the wave size, so constants are "
             "reduced, and masks and arithmetic that touch only higher bits go. Five bits count "
             "in wave32, and six otherwise."},
    .families = FAMILY(READLANE) | FAMILY(WRITELANE),
    .apply = trim_index,
};
