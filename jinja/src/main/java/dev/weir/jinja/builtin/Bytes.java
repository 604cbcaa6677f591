package dev.weir.jinja.builtin;

import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Values;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * As much of Python's bytes as lets a template measure, print and decode an encoded string.
 *
 * @param octets one character for each byte
 */
public record Bytes(String octets) implements TemplateObject {
  public static Bytes of(byte[] bytes) {
    return new Bytes(new String(bytes, StandardCharsets.ISO_8859_1));
  }

  static Bytes encode(String text, Arguments arguments) {
    Parameters parameters = arguments.bind("encode", "encoding", "errors");
    try {
      ByteBuffer encoded =
          charset(parameters)
              .newEncoder()
              .onUnmappableCharacter(onError(parameters))
              .encode(CharBuffer.wrap(text));
      return new Bytes(StandardCharsets.ISO_8859_1.decode(encoded).toString());
    } catch (CharacterCodingException unencodable) {
      throw new TemplateException("the string cannot be encoded as " + charset(parameters));
    }
  }

  private String decode(Parameters parameters) {
    try {
      return charset(parameters)
          .newDecoder()
          .onMalformedInput(onError(parameters))
          .decode(StandardCharsets.ISO_8859_1.encode(octets))
          .toString();
    } catch (CharacterCodingException undecodable) {
      throw new TemplateException("the bytes cannot be decoded as " + charset(parameters));
    }
  }

  private static Charset charset(Parameters parameters) {
    String name = parameters.text("encoding", "utf-8");
    return switch (name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "")) {
      case "utf8" -> StandardCharsets.UTF_8;
      case "ascii" -> StandardCharsets.US_ASCII;
      case "latin1", "iso88591" -> StandardCharsets.ISO_8859_1;
      default ->
          throw new TemplateException(
              "the encoding '" + name + "' is not supported; use utf-8, ascii or latin-1");
    };
  }

  private static CodingErrorAction onError(Parameters parameters) {
    return switch (parameters.text("errors", "strict")) {
      case "strict" -> CodingErrorAction.REPORT;
      case "ignore" -> CodingErrorAction.IGNORE;
      case "replace" -> CodingErrorAction.REPLACE;
      default -> throw new TemplateException("errors must be 'strict', 'ignore' or 'replace'");
    };
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "decode" -> (Callable) arguments -> decode(arguments.bind(name, "encoding", "errors"));
      case "hex" ->
          (Callable)
              arguments ->
                  arguments.none(
                      name, HexFormat.of().formatHex(octets.getBytes(StandardCharsets.ISO_8859_1)));
      default -> null;
    };
  }

  @Override
  public Integer length() {
    return octets.length();
  }

  @Override
  public String typeName() {
    return "bytes";
  }

  @Override
  public String repr() {
    return "b" + Text.ascii(Values.repr(octets));
  }
}
