/* The dense matrix instructions, MFMA and WMMA, on one block and with results of 32 or 64 bits:
 * D = A * B + C. A lane holds part of a row of A and the same part of a column of B. The guides
 * do not say how the sum is rounded, so it is rounded once. */
#include "check/machine/alu/alu.h"

#include <stdlib.h>
#include <string.h>

enum {
    RESULT,
    LEFT,
    RIGHT,
    ADDEND,
    MATRICES,
    MAX_REGISTERS = 16
};

typedef struct Product {
    ValueType factors[2];
    ValueType sum;
    unsigned side;  /* of D */
    unsigned items; /* that a lane holds of A or B */
    unsigned parts; /* of a row of A, each in lanes of its own */
} Product;

typedef struct Matrix {
    Lanes registers[MAX_REGISTERS];
} Matrix;

static void read_matrix(MachineWave *wave, Operand operand, ValueType type, Matrix *matrix)
{
    if (operand.kind == OPERAND_REAL)
        operand.bits = rounded_to(type.format ? type.format : FORMAT_SINGLE, operand.real);
    for (unsigned i = 0; i < (operand.count ? operand.count : MAX_REGISTERS); i++) {
        Operand part = register_of(operand, i);
        part.bits >>= type.width == 64 ? i % 2 * 32 : 0;
        machine_read(wave, &part, matrix->registers[i]);
    }
}

static double item_of(const Matrix *matrix, ValueType type, unsigned lane, unsigned item)
{
    unsigned first = item * type.width;
    uint64_t bits = (matrix->registers[first / 32][lane] & UINT32_MAX) >> (first % 32);
    if (type.width == 64)
        bits |= matrix->registers[(first / 32) + 1][lane] << 32;
    bits &= ones(type.width);
    return type.format        ? sim_to_double(type.format, bits)
           : type.kind == 'i' ? (double)as_signed(bits, type.width)
                              : (double)bits;
}

/* A lane holds items of the column `lane % side` of C and D. */
static unsigned row_of(const MachineWave *wave, const Product *product, unsigned lane,
                       unsigned item)
{
    unsigned group = lane / product->side;
    unsigned groups = wave->size / product->side;
    if (machine_generation(wave) >= 12)
        return item + (group % 2 * 8) + (group / 2 * 4);
    unsigned height = machine_generation(wave) == 11 || product->sum.width == 64 ? 1 : 4;
    return (item % height) + (height * (group + (groups * (item / height))));
}

static uint64_t element(const MachineWave *wave, const Product *product, const Matrix *matrices,
                        unsigned lane, unsigned item)
{
    unsigned row = row_of(wave, product, lane, item);
    double sum = item_of(&matrices[ADDEND], product->sum, lane, item);
    for (unsigned first = 0; first < product->parts * product->side; first += product->side)
        for (unsigned k = 0; k < product->items; k++)
            sum +=
                item_of(&matrices[LEFT], product->factors[0], first + row, k) *
                item_of(&matrices[RIGHT], product->factors[1], first + (lane % product->side), k);
    return product->sum.format ? rounded_to(product->sum.format, sum) : (uint64_t)(int64_t)sum;
}

/* gfx11 wants a copy of A and B in each 16 lanes. */
static bool has_copies(const MachineWave *wave, const Product *product, const Matrix *matrices)
{
    unsigned distinct = product->parts * product->side;
    for (unsigned i = 0; i * 32 < product->items * product->factors[0].width; i++)
        for (unsigned lane = distinct; lane < wave->size; lane++)
            for (unsigned which = LEFT; which <= RIGHT; which++)
                if (matrices[which].registers[i][lane] !=
                    matrices[which].registers[i][lane - distinct])
                    return false;
    return true;
}

static void run_product(MachineWave *wave, Instruction *instruction)
{
    const Product *product = instruction->data;
    const Operand *operands = instruction->operands;
    Matrix matrices[MATRICES];
    for (unsigned which = LEFT; which <= ADDEND; which++)
        read_matrix(wave, operands[which],
                    which == ADDEND ? product->sum : product->factors[which - LEFT],
                    &matrices[which]);
    if (active_lanes(wave) != ones(wave->size))
        machine_excuse(wave, instruction, "a matrix instruction reads inactive lanes");
    else if (!has_copies(wave, product, matrices))
        machine_stop(wave, instruction, "its lanes hold different copies of a matrix");
    unsigned registers = product->sum.width / 32U;
    for (unsigned item = 0; item * registers < operands[RESULT].count; item++) {
        Lanes values;
        for (unsigned lane = 0; lane < wave->size; lane++)
            values[lane] = element(wave, product, matrices, lane, item);
        Operand target = register_of(operands[RESULT], item * registers);
        target.count = registers;
        machine_write(wave, &target, ones(wave->size), values, UINT64_MAX);
    }
}

/* v_mfma_f32_32x32x8_f16, before gfx942 also v_mfma_f32_32x32x8bf16_1k. Returns K, or 0. */
static unsigned long read_name(const char *name, unsigned signs, Product *product)
{
    if (!sim_skip(&name, "v_mfma_") && !sim_skip(&name, "v_wmma_"))
        return 0;
    product->sum = machine_type_named(name);
    product->side = strstr(name, "_32x32x") ? 32 : 16;
    const char *shape = strstr(name, product->side == 32 ? "_32x32x" : "_16x16x");
    char *rest = NULL;
    unsigned long depth = shape ? strtoul(shape + strlen("_16x16x"), &rest, 10) : 0;
    const char *type = depth ? rest + (*rest == '_') : "";
    for (unsigned i = 0; i < 2; i++) {
        product->factors[i] = machine_type_named(type);
        if (strcmp(type, "iu8") == 0)
            product->factors[i] = machine_type_named(has_bit(signs, i) ? "i8" : "u8");
    }
    return machine_is_among(type, "f16 bf16 bf16_1k f32 f64 i8 iu8") ? depth : 0;
}

bool machine_decode_matrix(const Decoding *decoding)
{
    Instruction *instruction = decoding->instruction;
    const Operand *operands = instruction->operands;
    unsigned size = decoding->processor.wave_size;
    unsigned signs = machine_modifier_list(instruction, "neg_lo", 1, 0);
    Product product;
    unsigned long depth = read_name(instruction->name, signs, &product);
    if (!depth || product.sum.width < 32 || (signs && product.sum.format) ||
        machine_modifier(instruction, "neg_hi") || machine_modifier(instruction, "clamp"))
        return false;
    product.parts = generation_of(decoding->processor) == 11 ? 1 : size / product.side;
    product.items = (unsigned)(depth / product.parts);
    /* Other counts mean several blocks. The disassembler gives those of wave32 for wave64 too. */
    unsigned sum_registers = product.side * product.side / size * product.sum.width / 32;
    unsigned factor_registers = product.items * product.factors[0].width / 32;
    bool is_mfma = generation_of(decoding->processor) < 10;
    if (!factor_registers || operands[LEFT].count < factor_registers ||
        operands[RIGHT].count < factor_registers || operands[LEFT].count > MAX_REGISTERS ||
        (is_mfma && operands[LEFT].count != factor_registers) ||
        (is_mfma && operands[RESULT].count != sum_registers) ||
        operands[RESULT].count < sum_registers || operands[ADDEND].count > MAX_REGISTERS)
        return false;
    instruction->operands[RESULT].count = sum_registers;
    Product *kept = sim_pool_allocate(&decoding->object->pool, 1, sizeof *kept);
    *kept = product;
    instruction->data = kept;
    instruction->run = run_product;
    instruction->result = &operands[RESULT];
    instruction->kind = KIND_MATRIX;
    return true;
}
