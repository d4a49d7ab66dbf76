package io.lakelab.environment.existing;

import com.google.common.collect.ObjectArrays;
import io.lakelab.input.YamlNode;
import io.lakelab.lab.SparkIcebergVersions;
import io.lakelab.result.Secrets;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which Spark an environment file names.
 *
 * @param url the cluster's or the Connect server's address, or empty
 * @param version the version of the jars that the kit fetches, if not the lab's
 * @param ownSettings whether this Spark's own settings lead to the catalog and to storage, as they
 *     must for a learner
 * @param sendJars whether a cluster's executors are sent Iceberg and the S3 file systems
 */
record SparkChoice(
    Mode mode,
    String url,
    @Nullable Path home,
    @Nullable Path javaHome,
    @Nullable String version,
    boolean ownSettings,
    boolean sendJars,
    Map<String, String> settings) {
  private static final String MASTERS = "spark://[^\\s:/]+:\\d+(,[^\\s:/]+:\\d+)*";

  /** How Spark is reached. */
  public enum Mode {
    LOCAL,
    HOME,
    CLUSTER,
    CONNECT
  }

  static SparkChoice read(YamlNode yaml) {
    if (!yaml.isPresent()) {
      throw yaml.error(
          "spark is missing. Say which Spark to use: spark.mode is local (lakelab's own), home,"
              + " cluster or connect.");
    }
    Mode mode =
        Mode.valueOf(
            yaml.at("mode")
                .oneOf(List.of("local", "home", "cluster", "connect"))
                .toUpperCase(Locale.ROOT));
    yaml.allow(ObjectArrays.concat(new String[] {"mode", "conf"}, keys(mode), String.class));
    String url =
        switch (mode) {
          case LOCAL, HOME -> "";
          case CLUSTER -> yaml.at("url").matching(MASTERS, "an address such as spark://host:7077");
          case CONNECT -> connectUrl(yaml.at("url"));
        };

    Path home =
        mode == Mode.HOME || yaml.at("home").isPresent()
            ? folder(yaml.at("home"), "bin/spark-submit")
            : null;
    boolean theirs = home != null || mode == Mode.CONNECT;
    boolean own =
        yaml.at("settings").isPresent()
            ? yaml.at("settings")
                .oneOf(theirs ? List.of("own", "file") : List.of("file"))
                .equals("own")
            : theirs;
    return new SparkChoice(
        mode,
        url,
        home,
        yaml.at("java-home").isPresent() ? folder(yaml.at("java-home"), "release") : null,
        yaml.at("version").isPresent()
            ? yaml.at("version")
                .matching(SparkIcebergVersions.SPARK, SparkIcebergVersions.SPARK_DESCRIPTION)
            : null,
        own,
        yaml.at("send-jars").flag().orElse(false),
        EnvironmentFile.properties(yaml.at("conf")));
  }

  /** Such as {@code lakelab's own Spark}. */
  String description() {
    String spark =
        switch (mode) {
          case LOCAL -> "lakelab's own Spark";
          case HOME -> "the Spark in " + home;
          case CLUSTER -> "the Spark cluster " + url;
          case CONNECT -> "Spark Connect at " + URI.create(url).getAuthority();
        };
    return ownSettings || mode == Mode.LOCAL ? spark : spark + " and the file's settings";
  }

  private static String[] keys(Mode mode) {
    return switch (mode) {
      case LOCAL -> new String[] {"version", "java-home"};
      case HOME -> new String[] {"home", "java-home", "settings"};
      case CLUSTER -> new String[] {"url", "version", "home", "java-home", "settings", "send-jars"};
      case CONNECT -> new String[] {"url", "version", "settings"};
    };
  }

  private static String connectUrl(YamlNode yaml) {
    Pattern.compile(";token=([^;]+)")
        .matcher(yaml.text())
        .results()
        .forEach(token -> Secrets.protect(token.group(1)));
    return EnvironmentFile.url(yaml, "sc://host:15002", "sc").toString();
  }

  private static Path folder(YamlNode yaml, String member) {
    if (!Files.exists(yaml.path().resolve(member))) {
      throw yaml.error(
          "%s must be a folder that holds %s, and %s does not."
              .formatted(yaml.name(), member, yaml.path()));
    }
    return yaml.path();
  }
}
