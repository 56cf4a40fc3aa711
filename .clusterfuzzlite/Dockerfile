FROM gcr.io/oss-fuzz-base/base-builder:v1

RUN apt-get update && apt-get install -y --no-install-recommends libboost-dev libicu-dev

# The releases that Debian 12 has: fmt for its headers, and Highway as a static library.
RUN git clone --depth 1 --branch 9.1.0 https://github.com/fmtlib/fmt /tmp/fmt \
 && cp -R /tmp/fmt/include/fmt /usr/local/include/ \
 && git clone --depth 1 --branch 1.0.3 https://github.com/google/highway /tmp/hwy \
 && cmake -S /tmp/hwy -B /tmp/hwy/out -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF \
          -DHWY_ENABLE_TESTS=OFF -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_CONTRIB=OFF \
 && cmake --build /tmp/hwy/out --target hwy \
 && cp /tmp/hwy/out/libhwy.a /usr/local/lib/ \
 && cp -R /tmp/hwy/hwy /usr/local/include/

COPY . $SRC/sharkcheck
WORKDIR $SRC/sharkcheck
COPY .clusterfuzzlite/build.sh $SRC/
