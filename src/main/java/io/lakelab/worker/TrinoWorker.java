package io.lakelab.worker;

import io.lakelab.protocol.Request;
import io.lakelab.protocol.Wire;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs a Trino coordinator with the Iceberg connector. Trino's classes need a newer JDK than the
 * kit is compiled with, so they are reached by reflection.
 */
public final class TrinoWorker extends Worker {
  private static final String SERVER = "io.trino.server.testing.TestingTrinoServer";

  private final TrinoAccessRules rules = new TrinoAccessRules();
  private volatile @Nullable Object server;

  private TrinoWorker() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    new TrinoWorker().serve();
  }

  @Override
  Map<String, String> handle(Request request, Wire wire) throws ReflectiveOperationException {
    if (request instanceof Request.Start start) {
      return start(start.settings());
    } else if (request instanceof Request.AddCatalog catalog) {
      Class.forName(SERVER)
          .getMethod("createCatalog", String.class, String.class, Map.class)
          .invoke(server, catalog.name(), "iceberg", catalog.properties());
    } else if (request instanceof Request.Admit admit) {
      rules.admit(admit.user(), admit.catalogs());
    } else {
      throw new IllegalArgumentException(
          "Trino cannot answer " + request.getClass().getSimpleName());
    }
    return Map.of();
  }

  private Map<String, String> start(Map<String, String> settings)
      throws ReflectiveOperationException {
    Class<?> type = Class.forName(SERVER);
    Object builder = type.getMethod("builder").invoke(null);
    // The test server fixes some settings, its internal secret among them. System properties win.
    settings.forEach(System::setProperty);
    builder
        .getClass()
        .getMethod("setSystemAccessControl", Class.forName(TrinoAccessRules.INTERFACE))
        .invoke(builder, rules.asAccessControl());
    server = builder.getClass().getMethod("build").invoke(builder);
    Object plugin =
        Class.forName("io.trino.plugin.iceberg.IcebergPlugin").getConstructor().newInstance();
    type.getMethod("installPlugin", Class.forName("io.trino.spi.Plugin")).invoke(server, plugin);
    return Map.of(
        "url",
        type.getMethod("getBaseUrl").invoke(server).toString(),
        "Trino",
        type.getPackage().getImplementationVersion());
  }
}
