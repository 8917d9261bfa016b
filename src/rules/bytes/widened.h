/* Operations on bytes that C writes in int, where an intermediate result has more than 8 bits. Each
 * function fills in a step's operation and operands, for one byte of the result. */
#ifndef WAVEFOLD_RULES_BYTES_WIDENED_H
#define WAVEFOLD_RULES_BYTES_WIDENED_H

#include "rules/bytes/step.h"

/* Whether the element is a byte, extended with its sign or with zeros. */
bool is_extended_byte(Facts *facts, Element element, bool is_signed);

/* (a + b) >> 1 or (a + b + 1) >> 1, given the sum shifted left by `shift`. */
bool read_average(Facts *facts, Element sum, unsigned shift, Step *step);

/* A minimum, maximum or absolute value: of bytes, or of their sum or difference. */
bool read_widened_call(Facts *facts, Element call, Step *step);

/* A select that saturates a sum or difference on one side. `arms` are its lowest bytes. */
bool read_saturating_select(Facts *facts, Element select, const ByteView arms[2], Step *step);

#endif
