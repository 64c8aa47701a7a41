"""Generates C++ from .proto files with Debian's protoc."""

def cc_proto(name, protos, **attrs):
    """A cc_library of the messages in `protos`.

    No gRPC stubs are generated: the server and the client find methods through descriptors.

    Args:
      name: the library's name.
      protos: .proto files of this package. They import each other by paths from the root.
      **attrs: passed to cc_library.
    """
    stems = [proto[:-len(".proto")] for proto in protos]
    headers = [stem + ".pb.h" for stem in stems]
    sources = [stem + ".pb.cc" for stem in stems]
    native.genrule(
        name = name + "_sources",
        srcs = protos,
        outs = headers + sources,
        cmd = "protoc -I. --cpp_out=$(GENDIR) $(SRCS)",
    )
    native.cc_library(
        name = name,
        srcs = sources,
        hdrs = headers,
        copts = ["-O1", "-w"],
        deps = ["//third_party:protobuf"],
        **attrs
    )
