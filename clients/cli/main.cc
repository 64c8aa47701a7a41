#include "clients/cli/program.h"

int main(int argc, char** argv) { return forebeat::cli::run_program({argv, argv + argc}); }
