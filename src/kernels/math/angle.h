/* Reduces angles that are too large for the vector code. */
#ifndef LW_MATH_ANGLE_H
#define LW_MATH_ANGLE_H

/* Stands for `quadrant * pi/2 + rest`, give or take whole turns, with |rest| <= pi/4. */
typedef struct reduced_angle {
  double rest;
  unsigned quadrant;
} reduced_angle;

/* `angle` is at least 1. Infinity leaves a rest of NaN. */
reduced_angle lw__reduce_angle(double angle);

#endif
