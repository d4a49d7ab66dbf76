package io.lakelab.environment.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.LakeNames;
import io.lakelab.engine.Role;
import io.lakelab.lab.Lab;
import io.lakelab.process.Workspace;
import io.lakelab.testing.Tools;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Set;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What one account of the embedded Trino can learn of another. */
@Tag("slow")
class EmbeddedTrinoTest {
  private static final Lab LAB = Lab.blank();

  @TempDir static Path folder;
  private static Workspace workspace;
  private static EmbeddedEnvironment environment;

  @BeforeAll
  static void start() {
    workspace = Tools.workspace(folder.resolve("logs"));
    environment = new EmbeddedEnvironment(workspace);
  }

  @AfterAll
  static void stop() {
    workspace.close();
  }

  @Test
  void aStudentSeesOnlyTheirOwnQueries() {
    String earlier = "SELECT count(*) FROM system.runtime.queries WHERE query = 'SELECT 406'";
    try (Lake solution = lake("solution");
        Lake student = lake("student")) {
      solution.session(Engine.TRINO).run("SELECT 406");

      assertThat(student.session(Engine.TRINO).run(earlier).count()).isZero();
      assertThat(solution.session(Engine.TRINO).run(earlier).count()).isOne();
    }
  }

  @Test
  void theTestServersPublishedSecretSignsNobodyIn() throws Exception {
    try (Lake lake = lake("anyone")) {
      HttpRequest request =
          HttpRequest.newBuilder(lake.endpoints().trino(Role.LEARNER).url().resolve("/v1/task"))
              .header("X-Trino-Internal-Bearer", internalToken("internal-shared-secret"))
              .build();

      assertThat(
              HttpClient.newHttpClient()
                  .send(request, HttpResponse.BodyHandlers.discarding())
                  .statusCode())
          .isEqualTo(401);
    }
  }

  /** A JWT under the key that Trino derives from its secret by HKDF. */
  private static String internalToken(String secret) throws GeneralSecurityException {
    byte[] key = hmac(hmac(new byte[32], secret), "internal-communication\u0001");
    Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
    String claims =
        Stream.of("{\"alg\":\"HS256\"}", "{\"sub\":\"node\"}")
            .map(part -> base64.encodeToString(part.getBytes(UTF_8)))
            .collect(joining("."));
    return claims + "." + base64.encodeToString(hmac(key, claims));
  }

  private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key, "HmacSHA256"));
    return mac.doFinal(text.getBytes(UTF_8));
  }

  private static Lake lake(String name) {
    Tenant tenant =
        workspace.own(environment.tenant(LAB, folder.resolve(name), Tenant.Terms.PLAIN));
    tenant.leaseTrino().close();
    return new Lake(tenant, LakeNames.literal(LAB), LAB, Set.of(), Lake.Keeper.NONE);
  }
}
