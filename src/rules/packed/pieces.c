#include "rules/packed/pieces.h"

#include "analysis/base_offset.h"

enum {
    MAX_STEPS = 8
};

bool is_inner_join(LLVMValueRef join)
{
    LLVMValueRef user = only_user_nearby(join);
    return user && opcode_of(user) == LLVMOr;
}

/* Moves the source to its operand, of which it holds the bits `kept`, shifted by `shift`. Its other
 * bits are zero if `clears_rest`, and otherwise the piece must not take them. */
static bool step_to(Piece *piece, unsigned position, uint64_t kept, int shift, bool clears_rest)
{
    LLVMValueRef operand = LLVMGetOperand(piece->source, position);
    uint32_t mask = piece->mask & (uint32_t)shifted_bits(kept, piece->shift);
    if (mask == 0 || (mask != piece->mask && !clears_rest) || LLVMIsConstant(operand) ||
        element_bits(LLVMTypeOf(operand)) > 32)
        return false;
    piece->source = operand;
    piece->shift += shift;
    piece->mask = mask;
    return true;
}

static bool step_through(Piece *piece, LLVMOpcode opcode)
{
    unsigned width = element_bits(LLVMTypeOf(piece->source));
    uint64_t number;
    switch (opcode) {
    case LLVMAnd: {
        int side = constant_side(piece->source, &number);
        return side >= 0 && step_to(piece, (unsigned)(1 - side), number, 0, true);
    }
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        if (!constant_integer(LLVMGetOperand(piece->source, 1), &number) || number >= width)
            return false;
        return opcode == LLVMShl
                   ? step_to(piece, 0, low_bits(width) >> number << number, (int)number, true)
                   : step_to(piece, 0, low_bits(width) >> number, -(int)number, opcode == LLVMLShr);
    case LLVMZExt:
    case LLVMSExt:
        return step_to(piece, 0,
                       low_bits(element_bits(LLVMTypeOf(LLVMGetOperand(piece->source, 0)))), 0,
                       opcode == LLVMZExt);
    case LLVMTrunc:
        return step_to(piece, 0, low_bits(width), 0, true);
    default:
        return false;
    }
}

/* The back end needs no more than this, however the piece is spelled. */
static unsigned most_operations(const Piece *piece)
{
    uint32_t low = piece->mask & 0x01010101;
    if (piece->shift % 8 == 0 && piece->mask == low * UINT8_MAX)
        return 0; /* whole bytes, which one v_perm takes from two words */
    bool is_field = piece->shift < 0 && (piece->mask & (piece->mask + 1)) == 0;
    bool is_only_shifted = piece->mask == (uint32_t)shifted_bits(UINT32_MAX, piece->shift);
    return piece->shift == 0 || is_field || is_only_shifted ? 1 : 2;
}

static Piece read_piece(LLVMValueRef value, LLVMBasicBlockRef block)
{
    Piece piece = {value, value, 0, (uint32_t)low_bits(element_bits(LLVMTypeOf(value))), 0};
    bool goes = true;
    for (unsigned steps = 0; steps < MAX_STEPS; steps++) {
        LLVMValueRef passed = piece.source;
        LLVMOpcode opcode = opcode_of(passed);
        if (!step_through(&piece, opcode))
            break;
        goes &= has_one_use(passed) && LLVMGetInstructionParent(passed) == block;
        piece.operations += goes && !LLVMIsACastInst(passed);
    }
    if (piece.operations > most_operations(&piece))
        piece.operations = most_operations(&piece);
    return piece;
}

/* By how much the shift `a` goes further than `b`, if both shift one value right by nearly the same
 * unknown amount. Otherwise 0. */
static int excess_of_shift(Facts *facts, LLVMValueRef a, LLVMValueRef b)
{
    LLVMOpcode opcode = opcode_of(a);
    if (a == b || (opcode != LLVMLShr && opcode != LLVMAShr) || opcode_of(b) != opcode ||
        LLVMGetOperand(a, 0) != LLVMGetOperand(b, 0))
        return 0;
    BaseOffset first = split_address(facts, LLVMGetOperand(a, 1));
    BaseOffset second = split_address(facts, LLVMGetOperand(b, 1));
    unsigned width = element_bits(LLVMTypeOf(a));
    int64_t excess = sign_extend(first.offset - second.offset, width);
    return first.base && first.base == second.base && width >= 8 && excess > 0 && excess < width
               ? (int)excess
               : 0;
}

/* x >> (n + 3)  =>  (x >> n) >> 3, where another piece has x >> n. If either amount is too large,
 * the whole word is poison. */
static void share_variable_shift(Facts *facts, Pieces *pieces, Piece *piece)
{
    LLVMValueRef nearest = NULL;
    int most = 0;
    for (unsigned i = 0; i < pieces->count; i++) {
        int excess = excess_of_shift(facts, piece->source, pieces->items[i].source);
        if (excess > most) {
            most = excess;
            nearest = pieces->items[i].source;
        }
    }
    if (!nearest ||
        bit_length(source_bits(piece)) + (unsigned)most > element_bits(LLVMTypeOf(nearest)))
        return;
    /* With a mask of low bits alone, the shift is part of a bit-field instruction. */
    piece->operations += piece->operations == 2 && has_one_use(piece->source);
    piece->source = nearest;
    piece->shift -= most;
}

void find_pieces(Facts *facts, LLVMValueRef root, Pieces *pieces)
{
    LLVMValueRef values[MAX_PIECES] = {LLVMGetOperand(root, 0), LLVMGetOperand(root, 1)};
    unsigned count = 2;
    pieces->are_disjoint = LLVMGetIsDisjoint(root);
    for (unsigned i = 0; i < count; i++) {
        while (count < MAX_PIECES && opcode_of(values[i]) == LLVMOr && is_inner_join(values[i])) {
            pieces->are_disjoint &= LLVMGetIsDisjoint(values[i]) != 0;
            values[count++] = LLVMGetOperand(values[i], 1);
            values[i] = LLVMGetOperand(values[i], 0);
        }
    }
    pieces->count = count;
    for (unsigned i = 0; i < count; i++)
        pieces->items[i] = read_piece(values[i], LLVMGetInstructionParent(root));
    for (unsigned i = 0; i < count; i++)
        share_variable_shift(facts, pieces, &pieces->items[i]);
}
