#include "service/core/methods.h"
#include "service/serve.h"

int main(int argc, char** argv) { return forebeat::serve(argc, argv, forebeat::all_methods()); }
