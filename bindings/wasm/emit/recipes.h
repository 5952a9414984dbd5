/* The instructions that stand for each kernel. Only exactly rounded ops have them, so an emitted
 * loop gives the block runner's bits. */
#ifndef LW_EMIT_RECIPES_H
#define LW_EMIT_RECIPES_H

#include "emit/lanes.h"
#include "plan/emitter.h"

bool lw__has_recipe(const graph *g, const node *at, const assignment nodes[]);

/* Whether the node reads an operand in a way of its own, which loading it first would spoil. */
bool lw__converts_operand(const node *at, const lanes operands[3], size_t index);

/* Pops a float total and a reducer's operands, and pushes the new total. */
void lw__emit_add_term(const node *at);

/* Emits a map node for the current strip. */
lanes lw__emit_map(const graph *g, const node *at, const lanes operands[3]);

#endif
