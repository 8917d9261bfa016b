/* Puts values, places and instructions into words. */
#ifndef WAVEFOLD_CHECK_RUNNING_DESCRIBE_H
#define WAVEFOLD_CHECK_RUNNING_DESCRIBE_H

#include "check/running/wave.h"

void sim_print_scalar(FILE *out, Scalar value, Usage usage);

/* An instruction, with its source location if it has one, or a parameter. */
void sim_print_instruction(FILE *out, LLVMValueRef instruction);

/* The IR instruction or the machine instruction that the op stands for. */
void sim_print_op(FILE *out, const Op *op);

void sim_print_parameter(FILE *out, LLVMValueRef function, unsigned index);

/* The processor, the launch and the active lanes. */
void sim_print_launch(FILE *out, const Trial *trial);

/* One thread's arguments, a line each. */
void sim_print_arguments(FILE *out, const Trial *trial, unsigned thread);

void sim_print_place(FILE *out, const Run *run, const Word *word);

/* Whether the word is the upper half of a 64-bit value, which sim_print_word prints whole. */
bool sim_is_upper_half(const Word *word);
void sim_print_word(FILE *out, const Run *run, const Word *word);

void sim_print_incident(FILE *out, const Incident *incident);

#endif
