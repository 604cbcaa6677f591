package dev.weir.connectors.excel;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.CellRangeAddress;

/** What a sheet's XML says and the library does not pass on. */
final class Survey {
  private final List<CellRangeAddress> merged = new ArrayList<>();

  /** By column, the rows whose cell is a formula's text. */
  private final Map<Integer, BitSet> textResults = new HashMap<>();

  void see(XMLStreamReader xml) {
    String element = xml.isStartElement() ? xml.getLocalName() : "";
    if (element.equals("mergeCell")) {
      merged.add(CellRangeAddress.valueOf(xml.getAttributeValue(null, "ref")));
    } else if (element.equals("c") && "str".equals(xml.getAttributeValue(null, "t"))) {
      Optional.ofNullable(xml.getAttributeValue(null, "r"))
          .map(CellAddress::new)
          .ifPresent(
              cell ->
                  textResults
                      .computeIfAbsent(cell.getColumn(), unused -> new BitSet())
                      .set(cell.getRow()));
    }
  }

  List<CellRangeAddress> merged() {
    return merged;
  }

  /** This tells a formula that gave the empty text from one that was never run. */
  boolean isTextResult(CellAddress cell) {
    BitSet rows = textResults.get(cell.getColumn());
    return rows != null && rows.get(cell.getRow());
  }
}
