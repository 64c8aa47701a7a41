#include "service/http/routes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

#include "engine/base/text.h"
#include "service/frame/errors.h"
#include "service/frame/fields.h"
#include "service/http/openapi.h"
#include "service/http/same_site.h"

namespace forebeat::service {
namespace {

constexpr auto kProbePaths = std::to_array<std::string_view>({"/healthz", "/readyz", "/metrics"});

constexpr std::string_view kContentPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

bool is_probe(std::string_view path) {
  return std::ranges::find(kProbePaths, path) != kProbePaths.end();
}

std::string_view content_type_of(std::string_view name) {
  static constexpr auto kTypes = std::to_array<std::pair<std::string_view, std::string_view>>({
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".json", kJsonType},
      {".svg", "image/svg+xml"},
      {".woff2", "font/woff2"},
      {".xml", "application/xml"},
  });
  for (const auto& [ending, type] : kTypes) {
    if (name.ends_with(ending)) return type;
  }
  return kTextType;
}

// It permits nothing by itself: only a listed origin gets Access-Control-Allow-Origin.
HttpResponse preflight(std::string_view verbs) {
  return {.code = 204,
          .headers = {{"Allow", std::string(verbs)},
                      {"Access-Control-Allow-Methods", std::string(verbs)},
                      {"Access-Control-Allow-Headers", "Authorization, Content-Type, X-Request-Id"},
                      {"Access-Control-Max-Age", "600"}}};
}

}  // namespace

Routes::Routes(Runtime& runtime, std::span<const EmbeddedFile> dashboard)
    : runtime_(runtime), openapi_(openapi_document(runtime.methods())) {
  for (const Method& method : runtime.methods()) methods_[method.http_path()] = &method;
  add_page("/openapi.json", "openapi.json", openapi_);
  for (const auto& [name, bytes] : dashboard) {
    add_page(fmt::format("/{}", name), name, bytes);
    if (name == "index.html") add_page("/", name, bytes);
  }
}

void Routes::add_page(std::string path, std::string_view name, std::string_view body) {
  pages_[std::move(path)] = {.content_type = content_type_of(name),
                             .body = body,
                             .etag = fmt::format("\"{:x}\"", std::hash<std::string_view>()(body))};
}

absl::Status Routes::admit(const HttpRequest& request) const {
  // A balancer's checks name any host, and learn nothing but that the server is there.
  if (request.path == "/healthz" || request.path == "/readyz") return absl::OkStatus();
  return check_same_site(request, runtime_.config());
}

Routes::Route Routes::find(const HttpRequest& request) const {
  if (is_probe(request.path)) return {.label = kProbeRoute};
  if (pages_.contains(request.path)) return {.label = "page"};
  const auto found = methods_.find(request.path);
  if (found == methods_.end() || request.verb != "POST") return {.label = "other"};
  return {.label = found->second->name(), .method = found->second};
}

HttpResponse Routes::answer(const HttpRequest& request, std::string_view request_id) const {
  if (request.verb == "OPTIONS" && request.path == "*") return preflight("GET, HEAD, POST");
  const bool is_method = methods_.contains(request.path);
  if (!is_method && !is_probe(request.path) && !pages_.contains(request.path)) {
    return error_response(not_found(request.path), request_id);
  }
  const std::string_view verbs = is_method ? "POST" : "GET, HEAD";
  if (request.verb == "OPTIONS") return preflight(verbs);
  if (!is_method && (request.verb == "GET" || request.verb == "HEAD")) return get(request);

  HttpResponse response =
      error_response(make_error(absl::StatusCode::kUnimplemented, "method-not-allowed",
                                fmt::format("{} takes only {}", request.path, verbs)),
                     request_id);
  response.headers.emplace_back("Allow", verbs);
  return response;
}

HttpResponse Routes::get(const HttpRequest& request) const {
  if (request.path == "/metrics") {
    return {.content_type = "text/plain; version=0.0.4; charset=utf-8", .body = runtime_.scrape()};
  }
  if (request.path == "/readyz" && runtime_.draining()) {
    return {.code = 503, .content_type = kTextType, .body = "draining\n"};
  }
  if (is_probe(request.path)) return {.content_type = kTextType, .body = "ok\n"};

  const Page& page = pages_.find(request.path)->second;
  const bool is_current = request.if_none_match.find(page.etag) != std::string::npos;
  return {.code = is_current ? 304 : 200,
          .content_type = page.content_type,
          .body = std::string(is_current ? "" : page.body),
          .headers = {{"ETag", page.etag}, {"Cache-Control", "no-cache"}}};
}

absl::Status Routes::not_found(std::string_view path) const {
  std::vector<std::string_view> paths(kProbePaths.begin(), kProbePaths.end());
  for (const auto& [known, method] : methods_) paths.push_back(known);
  const Diagnostic problem = unknown_name("unknown-path", "path", path, paths);
  return make_error(absl::StatusCode::kNotFound, problem.code, problem.message);
}

HttpHeaders Routes::common_headers(std::string_view origin) const {
  HttpHeaders headers = {{"Content-Security-Policy", std::string(kContentPolicy)},
                         {"X-Content-Type-Options", "nosniff"},
                         {"Referrer-Policy", "no-referrer"}};
  const std::vector<std::string>& allowed = runtime_.config().allowed_origins;
  if (allowed.empty()) return headers;
  headers.emplace_back("Vary", "Origin");
  if (std::ranges::find(allowed, origin) == allowed.end()) return headers;
  headers.emplace_back("Access-Control-Allow-Origin", origin);
  headers.emplace_back("Access-Control-Expose-Headers",
                       "X-Request-Id, Retry-After, Forebeat-Diagnostic");
  return headers;
}

}  // namespace forebeat::service
