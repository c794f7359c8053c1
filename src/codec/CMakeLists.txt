if(CALQUE_JPEG)
  set(jpeg_sources jpeg_reader.cpp jpeg_writer.cpp)
endif()
if(CALQUE_WEBP)
  set(webp_sources webp_reader.cpp webp_writer.cpp)
endif()

calque_room(codec
  USES core platform
  PACKAGES fmt libdeflate libpng simdjson stb zlib
  OPTIONAL libjpeg libwebp libwebpdemux
  SOURCES
    aseprite/blend.cpp
    aseprite/flatten.cpp
    aseprite/parse.cpp
    bmp_reader.cpp
    bmp_writer.cpp
    decoders.cpp
    encoders.cpp
    gif_reader.cpp
    huffman.cpp
    image_diff.cpp
    load_image.cpp
    pixel_deflater.cpp
    png_bytes.cpp
    png_reader.cpp
    png_writer.cpp
    save_image.cpp
    save_png.cpp
    sheets/aseprite_sheet.cpp
    sheets/json.cpp
    sheets/json_meta.cpp
    sheets/json_sheet.cpp
    sheets/load_sheet.cpp
    sheets/packed_frame.cpp
    sheets/sprite_sheet.cpp
    sheets/tags.cpp
    tga_reader.cpp
    ${jpeg_sources}
    ${webp_sources})
