package io.lakelab.outside;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.lakelab.protocol.Wire;
import io.lakelab.report.Json;
import io.lakelab.storage.StorageAccess;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.apache.iceberg.rest.RESTUtil;

/**
 * Stands before a real REST catalog and applies the rules of Polaris's published API: its paths, a
 * realm, short-lived tokens, vended credentials, and no purging. It is not Polaris.
 */
public final class PolarisGateway implements AutoCloseable {
  public static final String CREDENTIAL = "client-id:polaris-client-secret";
  public static final String WAREHOUSE = "course_lake";

  /** The operations of spec/polaris-catalog-service.yaml in apache/polaris. */
  private static final Pattern OPERATIONS =
      Pattern.compile(
          String.join(
                  "|",
                  "GET /config",
                  "POST /oauth/tokens",
                  "(GET|POST) /W/namespaces",
                  "(GET|HEAD|DELETE) /W/namespaces/N",
                  "POST /W/namespaces/N/(properties|register)",
                  "(GET|POST) /W/namespaces/N/(tables|views)",
                  "(GET|HEAD|POST|DELETE) /W/namespaces/N/(tables|views)/N",
                  "GET /W/namespaces/N/tables/N/credentials",
                  "POST /W/namespaces/N/tables/N/metrics",
                  "POST /W/(tables/rename|views/rename|transactions/commit)")
              .replace("/W", "/" + WAREHOUSE)
              .replace("/N", "/[^/]+"));

  private static final Duration TOKEN_LIFE = Duration.ofSeconds(3);

  private final HttpServer server = HttpServer.create(new InetSocketAddress(Wire.LOOPBACK, 0), 0);
  private final HttpClient http = HttpClient.newHttpClient();
  private final Map<String, Instant> tokens = new ConcurrentHashMap<>();
  private final List<String> breaches = new CopyOnWriteArrayList<>();
  private final AtomicInteger renewals = new AtomicInteger();
  private final URI backend;
  private final StorageAccess vended;

  private record Reply(int status, String body) {}

  /** A gateway that vends these keys or, given null, has none to vend. */
  public PolarisGateway(URI backend, StorageAccess vended) throws IOException {
    this.backend = backend;
    this.vended = vended;
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            Reply reply =
                answer(exchange, new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            byte[] body =
                exchange.getRequestMethod().equals("HEAD")
                    ? new byte[0]
                    : reply.body().getBytes(UTF_8);
            exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        });
    server.start();
  }

  public Settings signIn(Settings settings) {
    return settings
        .set("catalog.uri", Services.local("http", server.getAddress().getPort()) + "/api/catalog")
        .set("catalog.warehouse", WAREHOUSE)
        .set("catalog.credential", CREDENTIAL)
        .set("catalog.scope", "PRINCIPAL_ROLE:ALL")
        .set("catalog.realm", "POLARIS")
        .set("catalog.vended-credentials", true);
  }

  /** The requests that the published API does not allow. */
  public List<String> breaches() {
    return breaches;
  }

  public int renewals() {
    return renewals.get();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private Reply answer(HttpExchange exchange, String body)
      throws IOException, InterruptedException {
    String path = exchange.getRequestURI().getRawPath().replaceFirst("^/api/catalog/v1", "");
    String query = Strings.nullToEmpty(exchange.getRequestURI().getRawQuery());
    String operation = exchange.getRequestMethod() + " " + path;
    if (!OPERATIONS.matcher(operation).matches()
        || !Objects.equals(exchange.getRequestHeaders().getFirst("Polaris-Realm"), "POLARIS")
        || query.contains("purgeRequested=true")) {
      breaches.add(operation + "?" + query);
      return error(403, "ForbiddenException", "Not in the published API, in no realm, or a purge");
    }
    if (path.equals("/oauth/tokens")) {
      return token(RESTUtil.decodeFormData(body));
    }
    if (tokens
        .getOrDefault(
            Strings.nullToEmpty(exchange.getRequestHeaders().getFirst("Authorization"))
                .replace("Bearer ", ""),
            Instant.MIN)
        .isBefore(Instant.now())) {
      return error(401, "NotAuthorizedException", "The token has expired");
    }
    if (path.equals("/config")) {
      return query.equals("warehouse=" + WAREHOUSE)
          ? new Reply(
              200,
              Json.text(Map.of("defaults", Map.of(), "overrides", Map.of("prefix", WAREHOUSE))))
          : error(404, "NotFoundException", "Unable to find warehouse");
    }
    boolean asksForKeys =
        Objects.equals(
                exchange.getRequestHeaders().getFirst("X-Iceberg-Access-Delegation"),
                "vended-credentials")
            && operation.matches("POST .*/tables|GET .*/tables/[^/]+");
    if (asksForKeys && vended == null) {
      return error(
          400,
          "IllegalArgumentException",
          "Credential vending was requested for the table, but no credentials are available");
    }
    HttpResponse<String> response =
        http.send(
            HttpRequest.newBuilder(
                    backend.resolve("/v1" + path.substring(WAREHOUSE.length() + 1) + "?" + query))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Content-Type", "application/json")
                .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofString(body))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    if (!asksForKeys || response.statusCode() != 200) {
      return new Reply(response.statusCode(), response.body());
    }
    ObjectNode table = (ObjectNode) Json.MAPPER.readTree(response.body());
    table
        .withObjectProperty("config")
        .put("s3.access-key-id", vended.accessKey())
        .put("s3.secret-access-key", vended.secretKey());
    return new Reply(200, table.toString());
  }

  private Reply token(Map<String, String> form) {
    boolean renewal =
        form.get("grant_type").equals("urn:ietf:params:oauth:grant-type:token-exchange")
            && tokens.containsKey(form.get("subject_token"));
    boolean signIn =
        form.get("grant_type").equals("client_credentials")
            && CREDENTIAL.equals(form.get("client_id") + ":" + form.get("client_secret"));
    if (!(renewal || signIn) || !form.get("scope").equals("PRINCIPAL_ROLE:ALL")) {
      breaches.add("a token request with " + form.keySet());
      return new Reply(401, Json.text(Map.of("error", "unauthorized_client")));
    }
    renewals.addAndGet(renewal ? 1 : 0);
    String token = UUID.randomUUID().toString();
    // A second of grace, since Iceberg renews late and this machine may be busy.
    tokens.put(token, Instant.now().plus(TOKEN_LIFE).plusSeconds(1));
    return new Reply(
        200,
        Json.text(
            Map.of(
                "access_token",
                token,
                "token_type",
                "bearer",
                "expires_in",
                TOKEN_LIFE.toSeconds(),
                "issued_token_type",
                "urn:ietf:params:oauth:token-type:access_token")));
  }

  private static Reply error(int status, String type, String message) {
    return new Reply(
        status,
        Json.text(Map.of("error", Map.of("message", message, "type", type, "code", status))));
  }
}
