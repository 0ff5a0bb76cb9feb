// A compiler that may contract expressions turns this into one fused instruction.
float multiply_add(float a, float b, float c) { return a * b + c; }
