FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/fairtable uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
RUN useradd --system fairtable && install -d -m 700 -o fairtable /data
COPY --from=build /opt/fairtable /opt/fairtable
ENV PATH=/opt/fairtable/bin:$PATH FAIRTABLE_DATA_DIR=/data
USER fairtable
ENTRYPOINT ["fairtable"]
CMD ["serve", "--host", "0.0.0.0"]
