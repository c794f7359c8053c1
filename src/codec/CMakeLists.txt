calque_room(codec
  USES core platform
  PACKAGES fmt libdeflate libjpeg libpng libwebp libwebpdemux stb zlib
  SOURCES
    aseprite/animations.cpp
    aseprite/blend.cpp
    aseprite/flatten.cpp
    aseprite/parse.cpp
    bmp_reader.cpp
    bmp_writer.cpp
    huffman.cpp
    image_diff.cpp
    jpeg.cpp
    load_image.cpp
    pixel_deflater.cpp
    png_reader.cpp
    png_writer.cpp
    save_image.cpp
    stb_reader.cpp
    webp.cpp)
