package io.lakelab.page;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A Databricks notebook that was exported as a source file, in Python or SQL. */
final class DatabricksExport {
  private static final Pattern SEPARATOR =
      Pattern.compile("(?m)^(?:#|--) (?:Databricks notebook source|COMMAND -{5,}) *$");
  private static final Pattern MARKUP =
      Pattern.compile("(?m)^(?:#|--) (?:MAGIC(?: |$)|DBTITLE .*)");

  private DatabricksExport() {}

  static boolean wrote(String text) {
    return SEPARATOR.matcher(text).find();
  }

  static List<Cell> cells(String text, String language, String file) {
    List<Cell> cells = new ArrayList<>();
    int line = 1;
    for (String part : Splitter.on(SEPARATOR).split(text)) {
      cells.addAll(Cell.databricks(MARKUP.matcher(part).replaceAll(""), language, file, line));
      line += CharMatcher.is('\n').countIn(part);
    }
    return cells;
  }
}
