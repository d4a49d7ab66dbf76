package io.lakelab.grade.model;

import java.util.List;

/**
 * One output of a submission's code, as a page shows it: text, a table or a picture.
 *
 * @param place the file and cell that it came from
 * @param text what was printed, or for a table a line about its size
 * @param table the header and the first rows, or empty
 * @param png a picture in Base64, or empty
 */
public record ShownOutput(String place, String text, List<List<String>> table, String png) {}
