package io.lakelab.result;

/** A known fault: its name, what it is, and what to change. */
public record Diagnosis(String fault, String cause, String fix) {}
