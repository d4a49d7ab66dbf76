package io.lakelab.environment.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.lakelab.result.Secrets;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NamespaceNotEmptyException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NoSuchViewException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.exceptions.UnprocessableEntityException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.Endpoint;
import org.apache.iceberg.rest.RESTSerializers;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.OAuthTokenResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An Iceberg REST catalog that signs clients in as Polaris does: OAuth2 client credentials, and one
 * catalog for each warehouse name.
 */
public final class CatalogServer implements AutoCloseable {
  static final String TOKEN_PATH = "/v1/oauth/tokens";
  static final String SCOPE = "PRINCIPAL_ROLE:ALL";

  private static final Logger LOG = LoggerFactory.getLogger(CatalogServer.class);
  private static final int LARGEST_REQUEST_BYTES = 4 << 20;
  private static final int THREADS = 16;
  private static final Map<Class<? extends Exception>, Integer> STATUS =
      ImmutableMap.<Class<? extends Exception>, Integer>builder()
          .put(IllegalArgumentException.class, 400)
          .put(ValidationException.class, 400)
          .put(JacksonException.class, 400)
          .put(NotAuthorizedException.class, 401)
          .put(ForbiddenException.class, 403)
          .put(NoSuchNamespaceException.class, 404)
          .put(NoSuchTableException.class, 404)
          .put(NoSuchViewException.class, 404)
          .put(NotFoundException.class, 404)
          .put(UnsupportedOperationException.class, 406)
          .put(AlreadyExistsException.class, 409)
          .put(CommitFailedException.class, 409)
          .put(NamespaceNotEmptyException.class, 409)
          .put(UnprocessableEntityException.class, 422)
          .buildOrThrow();
  static final ObjectMapper JSON = mapper();

  private final Map<String, Admitted> byId = new ConcurrentHashMap<>();
  private final Map<String, Admitted> byToken = new ConcurrentHashMap<>();
  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          THREADS,
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("lakelab-catalog-%d").build());
  private final HttpServer server;

  /** The catalogs that one client knows of. */
  public interface Client {
    /**
     * What the client may do in the catalog of this name, or nothing if there is no such catalog.
     */
    Optional<Grant> grant(String warehouse);
  }

  /** How far a client may go in a catalog. */
  public enum Privilege {
    NONE,
    READ,
    WRITE,
    /** Also in namespaces that do not exist yet. */
    WRITE_ANYWHERE
  }

  /** A catalog, opened when first used, and a client's privilege in it. */
  public record Grant(Supplier<JdbcCatalog> catalog, Privilege privilege, Routes routes) {
    public Grant(Supplier<JdbcCatalog> catalog, Privilege privilege) {
      this(catalog, privilege, CatalogRoutes::answer);
    }
  }

  /** What answers a request that has been allowed. */
  interface Routes {
    /** The body of the reply, or null if it has none. */
    @Nullable Object answer(JdbcCatalog catalog, CatalogRoutes.Call call) throws IOException;
  }

  private record Admitted(AccessKeys keys, String token, Client client) {}

  private record Response(int status, @Nullable Object body) {}

  public CatalogServer(InetSocketAddress address) throws IOException {
    // Without it every reply waits 40 ms for the client's delayed acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    // Spark never closes a session's catalog. Past 200 idle connections the server would drop
    // each new one after its first reply, in the middle of a client's next request.
    System.setProperty("sun.net.httpserver.maxIdleConnections", String.valueOf(Integer.MAX_VALUE));
    server = HttpServer.create(address, 0);
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  public URI uri() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  public void admit(AccessKeys keys, Client client) {
    Admitted admitted = new Admitted(keys, Secrets.make(), client);
    byId.put(keys.id(), admitted);
    byToken.put(admitted.token(), admitted);
  }

  void revoke(AccessKeys keys) {
    Optional.ofNullable(byId.remove(keys.id()))
        .ifPresent(admitted -> byToken.remove(admitted.token()));
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Response response;
      try {
        response =
            answer(
                exchange,
                new String(exchange.getRequestBody().readNBytes(LARGEST_REQUEST_BYTES), UTF_8));
      } catch (IOException | RuntimeException e) {
        response = error(e);
      }
      if (response.body() == null || exchange.getRequestMethod().equals("HEAD")) {
        exchange.sendResponseHeaders(response.status(), -1);
      } else {
        byte[] body = JSON.writeValueAsBytes(response.body());
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(response.status(), body.length);
        exchange.getResponseBody().write(body);
      }
    }
  }

  private Response answer(HttpExchange exchange, String body) throws IOException {
    String path = exchange.getRequestURI().getRawPath();
    if (path.equals(TOKEN_PATH)) {
      return token(form(body));
    }
    Admitted caller =
        byToken.get(
            Strings.nullToEmpty(exchange.getRequestHeaders().getFirst("Authorization"))
                .replaceFirst("^Bearer ", ""));
    if (caller == null) {
      throw new NotAuthorizedException("The bearer token is missing or unknown");
    }
    Map<String, String> query = form(exchange.getRequestURI().getRawQuery());
    CatalogRoutes.Call call =
        new CatalogRoutes.Call(
            exchange.getRequestMethod(),
            Splitter.on('/').omitEmptyStrings().splitToList(path),
            query,
            body);
    boolean configuration = path.equals("/v1/config");
    String warehouse = configuration ? query.getOrDefault("warehouse", "") : call.warehouse();
    Grant grant =
        caller
            .client()
            .grant(warehouse)
            .orElseThrow(() -> new NotFoundException("Unable to find warehouse %s", warehouse));
    if (grant.privilege() == Privilege.NONE
        || (grant.privilege() == Privilege.READ && call.writes())) {
      throw new ForbiddenException(
          "This principal is not authorized for op %s in catalog %s", call.method(), warehouse);
    }
    if (grant.privilege() == Privilege.WRITE_ANYWHERE
        && call.endpoint().equals(Endpoint.V1_CREATE_TABLE)
        && !grant.catalog().get().namespaceExists(call.namespace())) {
      grant.catalog().get().createNamespace(call.namespace());
    }
    Object result =
        configuration
            ? CatalogRoutes.configuration(warehouse)
            : grant.routes().answer(grant.catalog().get(), call);
    return new Response(result == null ? 204 : 200, result);
  }

  /** Issues a token for client credentials, or renews one. Tokens last as long as the run. */
  private Response token(Map<String, String> form) {
    Admitted caller =
        form.containsKey("subject_token")
            ? byToken.get(form.get("subject_token"))
            : Optional.ofNullable(byId.get(form.getOrDefault("client_id", "")))
                .filter(
                    known ->
                        MessageDigest.isEqual(
                            known.keys().secret().getBytes(UTF_8),
                            form.getOrDefault("client_secret", "").getBytes(UTF_8)))
                .orElse(null);
    if (caller == null) {
      return new Response(
          401,
          Map.of(
              "error", "unauthorized_client", "error_description", "The client is not authorized"));
    }
    if (!Objects.equals(form.get("scope"), SCOPE)) {
      return new Response(
          400, Map.of("error", "invalid_scope", "error_description", "The scope is invalid"));
    }
    return new Response(
        200,
        OAuthTokenResponse.builder()
            .withToken(caller.token())
            .withTokenType("bearer")
            .withIssuedTokenType("urn:ietf:params:oauth:token-type:access_token")
            .build());
  }

  private static Response error(Exception error) {
    int status =
        STATUS.entrySet().stream()
            .filter(entry -> entry.getKey().isInstance(error))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(500);
    if (status == 500) {
      LOG.warn("The catalog failed", error);
    }
    return new Response(
        status,
        ErrorResponse.builder()
            .responseCode(status)
            .withType(error.getClass().getSimpleName())
            .withMessage(String.valueOf(error.getMessage()))
            .build());
  }

  private static Map<String, String> form(@Nullable String encoded) {
    return Strings.isNullOrEmpty(encoded) ? Map.of() : RESTUtil.decodeFormData(encoded);
  }

  /** Iceberg's own mapper is not public. */
  private static ObjectMapper mapper() {
    ObjectMapper mapper =
        JsonMapper.builder()
            .visibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .propertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE)
            .build();
    RESTSerializers.registerAll(mapper);
    return mapper;
  }
}
