// A network of three layers that gives chances, and learns them with Adam. Python runs it in network.py.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <random>

// Sixteen numbers that the processor handles at once.
typedef float Block __attribute__((vector_size(64), aligned(4), may_alias));
inline Block *blocks(const float *numbers) { return (Block *)numbers; }
#define EACH_BLOCK _Pragma("GCC unroll 8") for (int j = 0; j < OUT / 16; j++)

// Most inputs are zero, so only the others are listed.
struct Inputs {
    int count = 0, next = 0, place[128];
    float value[128];

    void put(int at, float x) { place[count] = at, value[count] = x, count += x != 0; }
    void number(float x) { put(next++, x); }
    void one_of(int which, int choices) { put(next + which, 1), next += choices; }
};

template <int IN, int OUT> struct Layer {
    // Row 0 is the bias, and row i + 1 belongs to input i.
    alignas(64) float weight[IN + 1][OUT] = {}, slope[IN + 1][OUT] = {};
    alignas(64) float mean[IN + 1][OUT] = {}, square[IN + 1][OUT] = {};

    void start(std::mt19937 &random, float spread) {
        for (int i = 1; i <= IN; i++)
            for (float &w : weight[i]) w = std::normal_distribution<float>(0, spread)(random);
    }
    void forward(const Inputs &in, float *out) const {
        Block sum[OUT / 16];
        EACH_BLOCK sum[j] = blocks(weight[0])[j];
        for (int i = 0; i < in.count; i++) EACH_BLOCK sum[j] += in.value[i] * blocks(weight[in.place[i] + 1])[j];
        EACH_BLOCK blocks(out)[j] = sum[j];
    }
    void backward(const Inputs &in, const float *errors, float *earlier) {
        Block error[OUT / 16];
        EACH_BLOCK blocks(slope[0])[j] += error[j] = blocks(errors)[j];
        for (int i = 0; i < in.count; i++) {
            int row = in.place[i] + 1;
            float x = in.value[i];
            EACH_BLOCK blocks(slope[row])[j] += x * error[j];
            if (!earlier) continue;
            Block sum = {};
            EACH_BLOCK sum += blocks(weight[row])[j] * error[j];
            earlier[row - 1] = std::accumulate((float *)&sum, (float *)&sum + 16, 0.f);
        }
    }
    void step(float rate) {
        for (int i = 0; i <= IN; i++)
            for (int j = 0; j < OUT; j++) {
                mean[i][j] += 0.1f * (slope[i][j] - mean[i][j]);
                square[i][j] += 0.005f * (slope[i][j] * slope[i][j] - square[i][j]);
                weight[i][j] -= rate * mean[i][j] / std::sqrt(square[i][j] + 1e-4f);
                slope[i][j] = 0;
            }
    }
    // In thousandths.
    void write(FILE *file, int outputs) const {
        for (int i = 0; i <= IN; i++) {
            fputs(i ? ",\n[" : "[[", file);
            for (int j = 0; j < outputs; j++) fprintf(file, j ? ",%ld" : "%ld", std::lround(1000 * weight[i][j]));
            fputs(i < IN ? "]" : "]]", file);
        }
    }
};

template <int IN, int WIDE, int NARROW, int OUT> struct Network {
    static constexpr int BATCH = 256;
    Layer<IN, WIDE> first;
    Layer<WIDE, NARROW> second;
    Layer<NARROW, OUT> third;
    Inputs wide, narrow;
    long lessons = 0;

    void start(std::mt19937 &random) {
        first.start(random, 0.25), second.start(random, 0.15), third.start(random, 0.05);
    }
    static void rectify(const float *sums, int size, Inputs &kept) {
        int count = 0;
        for (int i = 0; i < size; i++) kept.place[count] = i, kept.value[count] = sums[i], count += sums[i] > 0;
        kept.count = count;
    }
    // `possible` has a bit for each output.
    void chances(const Inputs &in, unsigned possible, float *out) {
        float sums[WIDE], all = 0;
        first.forward(in, sums), rectify(sums, WIDE, wide);
        second.forward(wide, sums), rectify(sums, NARROW, narrow);
        third.forward(narrow, sums);
        for (int j = 0; j < OUT; j++) sums[j] = std::exp(std::clamp(sums[j], -40.f, 40.f));
        for (int j = 0; j < OUT; j++) all += sums[j] *= int(possible >> j & 1);
        for (int j = 0; j < OUT; j++) out[j] = sums[j] / all;
    }
    void learn(const Inputs &in, unsigned possible, const float *truth, float rate) {
        float error[OUT], narrow_error[NARROW] = {}, wide_error[WIDE] = {};
        chances(in, possible, error);
        for (int j = 0; j < OUT; j++) error[j] -= truth[j];
        third.backward(narrow, error, narrow_error);
        second.backward(wide, narrow_error, wide_error);
        first.backward(in, wide_error, nullptr);
        if (++lessons % BATCH == 0) first.step(rate), second.step(rate), third.step(rate);
    }
    void write(FILE *file, const char *name, int outputs) const {
        fprintf(file, "\n%s = \"\"\"[", name), first.write(file, WIDE);
        fputs(",\n", file), second.write(file, NARROW);
        fputs(",\n", file), third.write(file, outputs);
        fputs("]\"\"\"\n", file);
    }
};
