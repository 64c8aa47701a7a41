#include "service/methods/methods.h"
#include "service/serve.h"

int main(int argc, char** argv) {
  return forebeat::service::serve(argc, argv, forebeat::service::all_methods());
}
