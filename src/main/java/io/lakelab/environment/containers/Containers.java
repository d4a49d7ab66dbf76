package io.lakelab.environment.containers;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Joiner;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import io.lakelab.engine.Role;
import io.lakelab.environment.embedded.AccessKeys;
import io.lakelab.environment.embedded.CatalogServer;
import io.lakelab.environment.embedded.Owners;
import io.lakelab.result.LakelabException;
import io.lakelab.toolchain.Jars;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.testcontainers.containers.Container;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.MinIOContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.trino.TrinoContainer;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.MountableFile;

/** Starts each container, set up for a plan, and returns its address as seen from outside. */
record Containers(Docker docker, AccountsAndCatalogs plan) {
  private static final URI TRINO = URI.create("http://trino:8080");
  private static final int READABLE = 0755;

  URI minio(DockerImageName image) {
    AccessKeys root = AccessKeys.make();
    MinIOContainer minio =
        docker.start(
            "minio",
            new MinIOContainer(image.asCompatibleSubstituteFor("minio/minio"))
                .withUserName(root.id())
                .withPassword(root.secret())
                .withEnv("MINIO_UPDATE", "off")
                .withEnv(
                    "MC_HOST_lab",
                    "http://%s:%s@127.0.0.1:9000".formatted(root.id(), root.secret()))
                .withCopyToContainer(Transferable.of(accounts()), "/tmp/accounts.sh"));
    try {
      Container.ExecResult result = minio.execInContainer("sh", "/tmp/accounts.sh");
      if (result.getExitCode() != 0) {
        throw LakelabException.unreachable(
            "Could not make MinIO's accounts with the image's mc: " + result.getStderr());
      }
    } catch (IOException | InterruptedException e) {
      throw LakelabException.unreachable("Could not make MinIO's accounts: " + e);
    }
    return Docker.outside(minio, AccountsAndCatalogs.STORAGE);
  }

  /** The kit's own catalog runs on the Java in Trino's image, which saves pulling a third. */
  URI catalog(DockerImageName javaImage) {
    GenericContainer<?> catalog =
        new GenericContainer<>(javaImage)
            .withExposedPorts(AccountsAndCatalogs.CATALOG.getPort())
            .withCopyToContainer(
                Transferable.of(AccountsAndCatalogs.JSON.valueToTree(plan).toString(), READABLE),
                "/tmp/plan.json")
            .waitingFor(Wait.forLogMessage(CatalogMain.READY + ".*\\s", 1));
    List<String> classPath = new ArrayList<>();
    for (Path entry : Jars.ofThisJvm()) {
      String inside = "/tmp/lakelab/" + classPath.size() + (Files.isDirectory(entry) ? "" : ".jar");
      classPath.add(inside);
      catalog.withCopyFileToContainer(MountableFile.forHostPath(entry, READABLE), inside);
    }
    catalog
        .withEnv("AWS_EC2_METADATA_DISABLED", "true")
        .withCommand(
            "java",
            "-XX:TieredStopAtLevel=1",
            "-Xmx256m",
            "-cp",
            String.join(":", classPath),
            CatalogMain.class.getName(),
            "/tmp/plan.json");
    return Docker.outside(docker.start("catalog", catalog), AccountsAndCatalogs.CATALOG);
  }

  URI trino(DockerImageName image) {
    TrinoContainer trino =
        new TrinoContainer(image.asCompatibleSubstituteFor("trinodb/trino")) {
          /** The module's own question needs the tpch catalog, which the access rules hide. */
          @Override
          public String getTestQueryString() {
            return "SELECT count(*) FROM system.runtime.nodes";
          }
        }.withUsername(plan.trinoUser(Role.LEARNER)).withEnv("AWS_EC2_METADATA_DISABLED", "true");
    int version = requireNonNullElse(Ints.tryParse(image.getVersionPart()), Integer.MAX_VALUE);
    for (String name : plan.catalogs().keySet()) {
      Map<String, String> settings =
          plan.keysOf(plan.catalogs().get(name).owner())
              .toTrinoCatalog(
                  name, AccountsAndCatalogs.CATALOG, AccountsAndCatalogs.STORAGE, version);
      String file = "connector.name=iceberg\n" + Joiner.on('\n').join(settings.entrySet());
      trino.withCopyToContainer(
          Transferable.of(file), "/etc/trino/catalog/" + name + ".properties");
    }

    trino
        .withCopyToContainer(
            Transferable.of(
                "access-control.name=file\nsecurity.config-file=/etc/trino/rules.json\n"),
            "/etc/trino/access-control.properties")
        .withCopyToContainer(Transferable.of(trinoRules()), "/etc/trino/rules.json");
    return Docker.outside(docker.start("trino", trino), TRINO);
  }

  /**
   * A user for each role, with a policy for that role's buckets alone. No secret is an argument.
   */
  private String accounts() {
    StringBuilder script = new StringBuilder("set -e\n");
    plan.buckets().keySet().forEach(bucket -> script.append("mc mb lab/%s\n".formatted(bucket)));
    for (Role role : Role.values()) {
      String resources =
          Maps.filterValues(plan.buckets(), role::equals).keySet().stream()
              .map("\"arn:aws:s3:::%1$s\", \"arn:aws:s3:::%1$s/*\""::formatted)
              .collect(joining(", "));
      script.append(
          """
          printf '%%s\\n' %2$s %3$s | mc admin user add lab
          echo '{"Version": "2012-10-17", "Statement": [
            {"Effect": "Allow", "Action": ["s3:*"], "Resource": [%4$s]}]}' > /tmp/policy.json
          mc admin policy create lab %1$s /tmp/policy.json
          mc admin policy attach lab %1$s --user %2$s
          """
              .formatted(
                  role.key(), plan.keysOf(role).id(), plan.keysOf(role).secret(), resources));
    }
    return script.toString();
  }

  private String trinoRules() {
    ObjectNode rules = AccountsAndCatalogs.JSON.createObjectNode();
    for (Role role : Role.values()) {
      String user = plan.trinoUser(role);
      rules.withArray("queries").addObject().put("user", user).putArray("allow").add("execute");
      plan.catalogs()
          .forEach(
              (name, home) ->
                  rules
                      .withArray("catalogs")
                      .addObject()
                      .put("user", user)
                      .put("catalog", name)
                      .put("allow", allowance(Owners.privilege(role, home.owner()))));
    }
    return rules.toString();
  }

  private static String allowance(CatalogServer.Privilege privilege) {
    return switch (privilege) {
      case NONE -> "none";
      case READ -> "read-only";
      case WRITE, WRITE_ANYWHERE -> "all";
    };
  }
}
