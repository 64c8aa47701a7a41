// The floor under any scheduler: reads a file and has Expat report its elements to nobody.

#include <expat.h>
#include <fcntl.h>
#include <unistd.h>

int main(int argc, char** argv) {
  constexpr int kPieceBytes = 64 << 10;
  const int file = argc == 2 ? open(argv[1], O_RDONLY) : -1;
  XML_Parser parser = XML_ParserCreate(nullptr);
  XML_SetElementHandler(
      parser, [](void* /*data*/, const XML_Char* /*name*/, const XML_Char** /*attributes*/) {},
      [](void* /*data*/, const XML_Char* /*name*/) {});
  int count = 0;
  do {
    count = static_cast<int>(read(file, XML_GetBuffer(parser, kPieceBytes), kPieceBytes));
    if (count < 0 || XML_ParseBuffer(parser, count, count == 0) != XML_STATUS_OK) return 1;
  } while (count > 0);
  XML_ParserFree(parser);
  return 0;
}
