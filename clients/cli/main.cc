#include "clients/cli/program.h"

int main(int argc, char** argv) { return forebeat::run_program({argv, argv + argc}); }
