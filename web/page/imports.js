// The functions that `src/browser/mod.rs` calls, as an Emscripten library.

addToLibrary({
  page_ask: (request, requestLength, data, dataLength) => {
    const bytes = (at, length) => HEAPU8.subarray(at >>> 0, (at >>> 0) + length);
    return Module["ask"](bytes(request, requestLength), bytes(data, dataLength));
  },
  page_take: (at) => HEAPU8.set(Module["take"](), at >>> 0),
});
