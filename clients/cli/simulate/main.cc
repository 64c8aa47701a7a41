#include "clients/cli/simulate/simulate.h"

int main(int argc, char** argv) { return forebeat::simulate_main(argc, argv); }
