packages: [{package: example/kit, version: 1.0.0}]
