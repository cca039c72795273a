// A loop over Embree's packets of 16 rays. embree.py builds and calls it. Embree works in float32,
// so it gets coordinates from the scene's centre.
#include <embree4/rtcore.h>

#include <math.h>

enum { PACKET = 16 };

typedef struct {
    double x, y;
} Pixels;

typedef struct {
    Pixels centre;
    RTCDevice device;
    RTCScene walls;
} Scene;

// `ends` has both ends of each edge.
void open_scene(Scene *scene, const Pixels *ends, int count) {
    scene->device = rtcNewDevice("threads=1");
    scene->walls = rtcNewScene(scene->device);
    rtcSetSceneBuildQuality(scene->walls, RTC_BUILD_QUALITY_HIGH);
    RTCGeometry quads = rtcNewGeometry(scene->device, RTC_GEOMETRY_TYPE_QUAD);
    float *vertices = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                              3 * sizeof(float), 4 * (size_t)count);
    unsigned *indices = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                                4 * sizeof(unsigned), (size_t)count);
    for (int i = 0; i < 4 * count; i++, vertices += 3) {
        int corner = i % 4;
        Pixels end = ends[(i / 4 * 2) + (corner == 1 || corner == 2)];
        vertices[0] = (float)(end.x - scene->centre.x);
        vertices[1] = (float)(end.y - scene->centre.y);
        vertices[2] = corner < 2 ? -1 : 1;
        indices[i] = (unsigned)i;
    }
    rtcCommitGeometry(quads);
    rtcAttachGeometry(scene->walls, quads);
    rtcReleaseGeometry(quads);
    rtcCommitScene(scene->walls);
}

void close_scene(const Scene *scene) {
    rtcReleaseScene(scene->walls);
    rtcReleaseDevice(scene->device);
}

void cast_rays(const Scene *scene, const Pixels *starts, const Pixels *deltas, int count,
               double *times) {
    for (int first = 0; first < count; first += PACKET) {
        _Alignas(64) int valid[PACKET] = {0};
        struct RTCRayHit16 packet = {0};
        int size = count - first < PACKET ? count - first : PACKET;
        for (int i = 0; i < size; i++) {
            valid[i] = -1;
            packet.ray.org_x[i] = (float)(starts[first + i].x - scene->centre.x);
            packet.ray.org_y[i] = (float)(starts[first + i].y - scene->centre.y);
            packet.ray.dir_x[i] = (float)deltas[first + i].x;
            packet.ray.dir_y[i] = (float)deltas[first + i].y;
            packet.ray.tfar[i] = 1;
            packet.ray.mask[i] = ~0U;
            packet.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
        }
        rtcIntersect16(valid, scene->walls, &packet, NULL);
        for (int i = 0; i < size; i++)
            times[first + i] =
                packet.hit.geomID[i] == RTC_INVALID_GEOMETRY_ID ? INFINITY : packet.ray.tfar[i];
    }
}
