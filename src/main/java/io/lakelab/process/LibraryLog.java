package io.lakelab.process;

import io.lakelab.result.LakelabException;
import io.lakelab.result.Secrets;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.logging.ConsoleHandler;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;

/** Sends the warnings of the kit's own libraries to a file, masked, and none to the terminal. */
final class LibraryLog {
  private LibraryLog() {}

  static AutoCloseable writeTo(Path file) {
    Logger root = Logger.getLogger("");
    Stream.of(root.getHandlers())
        .filter(ConsoleHandler.class::isInstance)
        .forEach(root::removeHandler);
    root.setLevel(Level.WARNING);
    Handler handler =
        new StreamHandler(
            open(file),
            new SimpleFormatter() {
              @Override
              public String format(LogRecord entry) {
                return Secrets.mask(super.format(entry));
              }
            });
    root.addHandler(handler);
    return () -> {
      root.removeHandler(handler);
      handler.close();
    };
  }

  /** Opens a log file for appending. */
  static OutputStream open(Path file) {
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      return Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw LakelabException.badInput("Cannot write the log %s: %s".formatted(file, e));
    }
  }
}
