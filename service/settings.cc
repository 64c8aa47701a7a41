#include "service/settings.h"

#include <fmt/core.h>
#include <netdb.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <memory>
#include <utility>

#include "absl/strings/numbers.h"
#include "engine/base/text.h"
#include "service/frame/loopback.h"

namespace forebeat::service {
namespace {

template <typename... Arguments>
absl::Status invalid(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  return absl::InvalidArgumentError(fmt::format(message, std::forward<Arguments>(arguments)...));
}

absl::StatusOr<std::string> resolve(const std::string& host) {
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), nullptr, &hints, &found); error != 0) {
    return invalid("cannot resolve '{}': {}", host, gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);
  // Of a name with both kinds of address, more clients can reach the IPv4 one.
  const addrinfo* chosen = found;
  while (chosen != nullptr && chosen->ai_family != AF_INET) chosen = chosen->ai_next;
  if (chosen == nullptr) chosen = found;
  std::array<char, NI_MAXHOST> ip{};
  getnameinfo(chosen->ai_addr, chosen->ai_addrlen, ip.data(), ip.size(), nullptr, 0,
              NI_NUMERICHOST);
  return std::string(ip.data());
}

template <typename Object>
auto read_pem(const std::string& pem, Object* (*read)(BIO*, Object**, pem_password_cb*, void*),
              void (*release)(Object*)) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> input(
      BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
  const auto no_password = [](char*, int, int, void*) { return -1; };
  return std::unique_ptr<Object, void (*)(Object*)>(
      read(input.get(), nullptr, no_password, nullptr), release);
}

}  // namespace

absl::StatusOr<std::optional<Endpoint>> parse_endpoint(std::string_view text) {
  if (text == "off") return std::optional<Endpoint>();
  const std::size_t colon = text.rfind(':');
  std::uint32_t port = 0;
  if (colon == std::string_view::npos ||
      !absl::SimpleAtoi(std::string(text.substr(colon + 1)), &port) || port > UINT16_MAX) {
    return invalid("'{}' is not HOST:PORT, as in 127.0.0.1:8080, or 'off'", text);
  }
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  const absl::StatusOr<std::string> ip = resolve(host.empty() ? "0.0.0.0" : std::string(host));
  if (!ip.ok()) return ip.status();
  return Endpoint{
      .ip = *ip, .port = static_cast<std::uint16_t>(port), .is_loopback = is_loopback_ip(*ip)};
}

absl::StatusOr<std::string> parse_origin(std::string_view text) {
  std::string origin = lower_case(text);
  if (origin.ends_with('/')) origin.pop_back();
  const bool secure = origin.starts_with("https://");
  const std::size_t host = origin.find("//") + 2;
  if ((!secure && !origin.starts_with("http://")) || host == origin.size() ||
      origin.find_first_of("/*?# ", host) != std::string::npos) {
    return invalid("'{}' is not one origin, as in https://ops.example.com", text);
  }
  if (origin.ends_with(secure ? ":443" : ":80")) origin.erase(origin.rfind(':'));
  return origin;
}

absl::StatusOr<std::string> parse_host(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']'))
    return lower_case(text.substr(1, text.size() - 2));
  if (!text.empty() && text.find_first_of(":/*?# ") == std::string_view::npos)
    return lower_case(text);
  return invalid("'{}' is not one host without a port, as in forebeat.example.com", text);
}

absl::StatusOr<std::string> read_file(const std::string& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) return invalid("{} is a folder", path);
  std::ifstream file(path, std::ios::binary);
  if (!file) return invalid("cannot read {}: {}", path, std::generic_category().message(errno));
  return std::string(std::istreambuf_iterator<char>(file), {});
}

absl::Status check_tls(const TlsConfig& tls) {
  const auto certificate = read_pem(tls.certificate_chain, PEM_read_bio_X509, X509_free);
  if (!certificate) return invalid("the certificate is not in PEM form");
  const auto key = read_pem(tls.private_key, PEM_read_bio_PrivateKey, EVP_PKEY_free);
  if (!key) return invalid("the key is not a PEM private key without a password");
  if (X509_check_private_key(certificate.get(), key.get()) != 1) {
    return invalid("the key does not belong to the certificate");
  }
  if (!tls.client_ca.empty() && !read_pem(tls.client_ca, PEM_read_bio_X509, X509_free)) {
    return invalid("the client CA is not a certificate in PEM form");
  }
  return absl::OkStatus();
}

}  // namespace forebeat::service
