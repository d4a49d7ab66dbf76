package io.lakelab.worker;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps each Trino user to their own catalogs, and strangers out. */
final class TrinoAccessRules {
  static final String INTERFACE = "io.trino.spi.security.SystemAccessControl";

  /**
   * What is allowed in a catalog that the user may enter. Any other question gets the interface's
   * own answer, which refuses.
   */
  private static final Pattern ALLOWED =
      Pattern.compile(
          "checkCan(?!Grant|Revoke|Deny).*(Schemas?|Tables?|Views?|Columns?|Comment|Properties|Branch(es)?|Functions?|Procedure|SessionProperty)"
              + "|checkCan(SetUser|ExecuteQuery|ReadSystemInformation)|can.*ExecuteFunction|filter(Schemas|Tables|Columns|Functions)");

  private final Map<String, Set<String>> catalogsByUser = new ConcurrentHashMap<>();

  void admit(String user, Set<String> catalogs) {
    catalogsByUser.put(user, catalogs);
  }

  Object asAccessControl() throws ReflectiveOperationException {
    Class<?> type = Class.forName(INTERFACE);
    Object allowAll =
        Class.forName("io.trino.plugin.base.security.AllowAllSystemAccessControl")
            .getConstructor()
            .newInstance();
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          String name = method.getName();
          if (name.equals("canAccessCatalog")) {
            return mayUse(userOfContext(arguments[0]), arguments[1]);
          }
          if (name.equals("filterCatalogs")) {
            String user = userOfContext(arguments[0]);
            return ((Set<?>) arguments[1])
                .stream().filter(catalog -> mayUse(user, catalog)).collect(Collectors.toSet());
          }
          boolean stranger =
              name.equals("checkCanExecuteQuery")
                  && !catalogsByUser.containsKey(userOf(arguments[0]));
          return stranger || (method.isDefault() && !ALLOWED.matcher(name).matches())
              ? InvocationHandler.invokeDefault(proxy, method, arguments)
              : method.invoke(allowAll, arguments);
        });
  }

  private boolean mayUse(String user, Object catalog) {
    return catalog.equals("system")
        || catalogsByUser.getOrDefault(user, Set.of()).contains(catalog);
  }

  private static String userOfContext(Object context) throws ReflectiveOperationException {
    return userOf(context.getClass().getMethod("getIdentity").invoke(context));
  }

  private static String userOf(Object identity) throws ReflectiveOperationException {
    return (String) identity.getClass().getMethod("getUser").invoke(identity);
  }
}
